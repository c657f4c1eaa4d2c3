"""What latency found, as text and JSON."""
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from nimbench.grade import Grade
from nimbench.latency.evidence import LOADS
from nimbench.latency.overhead import Latency, Summary, latency
from nimbench.latency.verdict import Verdict
from nimbench.play import GAME_NS, HANDSHAKE_NS, LONGEST_GAME, in_words
from nimbench.text import duration, intervals, paragraph, printable, render, share, times, to_json
from nimbench.worst import Worst, is_outlier
from nimbench.worst_report import (BUSY, OUTLIER_CAUSE, arena_command, discarded_in_words,
                                   forfeit_in_words, incident_fields, worst_fields)

FORFEITS_SHOWN = 3
EXCUSED = "A time-out was left out, since the machine was busy."


@dataclass(frozen=True)
class Results:
    machine: str
    bots: Mapping[str, str]
    verdicts: Mapping[str, Verdict]  # the floor has none
    summary: Summary
    charts: Sequence[Path]
    records: Sequence[Path]
    quick: bool


def details(worst: Worst) -> Iterator[str]:
    yield f"worst game: from {worst.costliest.game}"
    if worst.again and is_outlier(worst.costliest.clock_ns, worst.again.clock_ns):
        yield f"another play of it took far less. {OUTLIER_CAUSE}"
    if worst.slowest.slowest_position:
        yield f"slowest turn: at {in_words(worst.slowest.slowest_position)}"
    for forfeit in worst.forfeits[:FORFEITS_SHOWN]:
        yield f"forfeit: {forfeit_in_words(forfeit)}"
    if worst.discarded:
        yield f"left out: {discarded_in_words(worst)}"
    if worst.games < worst.games_planned and not worst.forfeits:
        yield (f"stopped at the time limit: {worst.games} of {worst.games_planned} games were "
               "played, the likeliest first")


def worst_table(by_bot: Mapping[str, Worst]) -> str:
    table = render([["Bot", "Games", "Worst game", "Played again", "Slowest turn", "Memory"]] + [
        [bot, str(worst.games), duration(worst.costliest.clock_ns),
         duration(worst.again.clock_ns) if worst.again else "",
         duration(worst.slowest.slowest_turn_ns),
         f"{worst.peak_kib / 1024:,.1f} MiB" if worst.peak_kib else ""]
        for bot, worst in by_bot.items()])
    places = [line for bot, worst in by_bot.items() for line in
              (bot, *(paragraph(detail, indent=2) for detail in dict.fromkeys(details(worst))))]
    return ("The worst case. A bot gets one CPU here, and plays @perfect unless noted.\n\n"
            f"{table}\n\n" + "\n".join(places))


def overhead_tables(summary: Summary, rough: bool = False) -> str:
    def cells(figures: Latency) -> list[str]:
        median, *others = (duration(figures.ns[measure]) if measure in figures.ns else ""
                           for measure in ("p50", "p99", "first turn p50"))
        ratio = figures.ratio_to_floor.get("p50")
        return ["forfeit" if figures.forfeit else median, times(ratio) if ratio else "", *others]

    tables = [render([[name, "Median", "Ratio to the floor", "99th pct", "First turn"]]
                     + [[bot, *cells(figures)] for bot, figures in bots.items()])
              for name, bots in summary.items() if name not in LOADS]
    return "\n\n".join([
        f"The overhead of a turn, from the one start {in_words(LONGEST_GAME.start)}:", *tables,
        paragraph(f"The floor only reads and writes. {intervals(rough)}")])


def load_table(summary: Summary) -> str:
    """Empty if there was no load."""
    def cell(figures: Latency) -> str:
        return "forfeit" if figures.forfeit else duration(figures.ns["most clock"])

    if not (loads := {name: bots for name, bots in summary.items() if name in LOADS}):
        return ""
    games = min(max(figures.games for figures in bots.values()) for bots in loads.values())
    return render([[f"Worst of {games} games", *loads]] + [
        [bot, *(cell(bots[bot]) for bots in loads.values())] for bot in next(iter(loads.values()))])


def sentence(bot: str, verdict: Verdict) -> str:
    worst, play, harsher = verdict.worst, verdict.play, verdict.harsher
    ns = worst.costliest.clock_ns
    used = f"its worst game takes {duration(ns)}, {share(ns / GAME_NS)} of the clock"
    warning = f"Warning: {bot} could lose on time on a slower judge:"
    match verdict.grade:
        case Grade.FORFEIT if play.game.busy:
            return f"{bot} FAILS under load: it forfeits a game from {play.game}."
        case Grade.FORFEIT:
            lost = sum(not forfeit.game.busy for forfeit in worst.forfeits)
            return f"{bot} FAILS: it forfeits {lost} of {max(worst.games, lost)} games."
        case Grade.PAST_MAX_CLOCK:
            return f"{bot} FAILS: {used}, which is past --max-clock."
        case Grade.LATE_IF_HARSHER:
            return f"{warning} with half the CPU it times out from {play.game}."
        case Grade.SLOW_START:
            return (f"{warning} its slowest start takes {duration(worst.startup_ns)}, of the "
                    f"{duration(HANDSHAKE_NS)} allowed.")
        case Grade.HALF_THE_CLOCK:
            return (f"{warning} it takes {duration(play.clock_ns)} from {play.game}, and was not "
                    "seen to spend as much with half the CPU.")
    left = f" A harsher judge leaves it {duration(GAME_NS - harsher.clock_ns)}." if harsher else ""
    return f"{bot} has time to spare in these {worst.games} games: {used}.{left}"


def command_for(results: Results, bot: str) -> str:
    return arena_command(results.bots[bot], results.verdicts[bot].play.game)


def conclusion(results: Results, bot: str) -> str:
    verdict = results.verdicts[bot]
    is_excused = any(play.timed_out for play in verdict.worst.discarded)
    note = f" {BUSY}" if verdict.is_machine_busy else f" {EXCUSED}" if is_excused else ""
    return f"{sentence(bot, verdict)}{note}\n  {command_for(results, bot)}"


def as_text(results: Results) -> str:
    written = [*results.charts, *results.records]
    parts = [results.machine,
             worst_table({bot: verdict.worst for bot, verdict in results.verdicts.items()}),
             overhead_tables(results.summary, results.quick), load_table(results.summary),
             "\n".join(f"Written: {printable(str(path))}" for path in written),
             "\n".join(conclusion(results, bot) for bot in results.verdicts)]
    return "\n\n".join(filter(None, parts))


def as_json(results: Results) -> str:
    def fields(bot: str) -> dict[str, object]:
        verdict = results.verdicts.get(bot)
        grade, harsher = (verdict.grade, verdict.harsher) if verdict else (Grade.SAFE, None)
        return {"name": bot, "passes": not grade.fails,
                "warning": grade != Grade.SAFE and not grade.fails,
                "machine_busy": bool(verdict and verdict.is_machine_busy),
                "worst": verdict and (worst_fields(verdict.worst)
                                      | {"command": command_for(results, bot)}),
                "harsher": harsher and incident_fields(harsher),
                "judges": {name: bots.get(bot) or latency([], [])
                           for name, bots in results.summary.items()}}

    return to_json({"machine": results.machine, "quick": results.quick,
                    "charts": list(map(str, results.charts)),
                    "bots": list(map(fields, results.bots))})
