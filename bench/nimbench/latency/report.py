"""What latency found, as text and JSON."""
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from nimbench.excuse import Grade
from nimbench.latency.overhead import IDLING, LOADS, ONE_CPU, Latency, Summary, under
from nimbench.latency.verdict import Verdict
from nimbench.play import LONGEST_GAME, in_words
from nimbench.text import duration, intervals, paragraph, printable, render, times, to_json
from nimbench.worst import Worst, is_lone
from nimbench.worst_report import (BUSY, LONE_CAUSE, arena_command, excused_in_words,
                                   forfeit_in_words, worst_fields)

FORFEITS_SHOWN = 3
EXCUSED = "A time-out was left out, since the machine was busy."
OPENINGS = {Grade.FAILS: "{bot} FAILS",
            Grade.WARNING: "Warning: {bot} could lose on time on a slower judge",
            Grade.SAFE: "{bot} has time to spare in these {games} games"}


@dataclass(frozen=True)
class Results:
    machine: str
    bots: Mapping[str, str]
    verdicts: Mapping[str, Verdict]  # the floor has none
    summary: Summary
    charts: Sequence[Path]
    record: Path | None
    quick: bool


def details(own: Worst) -> Iterator[str]:
    yield f"worst game: from {own.costliest.game}"
    if idle_ns := own.costliest.game.idle_ns:
        yield f"the opponent took time, {duration(idle_ns)} a move; in the arena it takes none"
    if own.again and is_lone(own.costliest.clock_ns, own.again.clock_ns):
        yield f"another play of it took far less. {LONE_CAUSE}"
    if own.slowest.slowest_position:
        yield f"slowest turn: at {in_words(own.slowest.slowest_position)}"
    for forfeit in own.forfeits[:FORFEITS_SHOWN]:
        yield f"forfeit: {forfeit_in_words(forfeit)}"
    if own.excused:
        yield f"left out: {excused_in_words(own)}"
    if own.games_unplayed and not own.forfeits:
        yield (f"stopped at the time limit: {own.games_planned - own.games_unplayed} of "
               f"{own.games_planned} games were played, the likeliest first")


def worst_table(worst: Mapping[str, Worst]) -> str:
    table = render([["Bot", "Games", "Worst game", "Played again", "Slowest turn", "Memory"]] + [
        [bot, str(own.games), duration(own.costliest.clock_ns),
         duration(own.again.clock_ns) if own.again else "", duration(own.slowest.slowest_turn_ns),
         f"{own.peak_kib / 1024:,.1f} MiB" if own.peak_kib else ""] for bot, own in worst.items()])
    places = [line for bot, own in worst.items() for line in
              (bot, *(paragraph(detail, indent=2) for detail in dict.fromkeys(details(own))))]
    return ("The worst case. A bot gets one CPU here, and plays @perfect unless noted.\n\n"
            f"{table}\n\n" + "\n".join(places))


def overhead_tables(summary: Summary, rough: bool = False) -> str:
    def cells(own: Latency) -> list[str]:
        median, *others = (duration(own.ns[measure]) if measure in own.ns else ""
                           for measure in ("p50", "p99", "first turn p50"))
        ratio = own.ratio_to_floor.get("p50")
        return ["forfeit" if own.forfeit else median, times(ratio) if ratio else "", *others]

    tables = [render([[judge, "Median", "Ratio to the floor", "99th pct", "First turn"]]
                     + [[bot, *cells(own)] for bot, own in bots.items()])
              for judge, bots in under(summary, [ONE_CPU, IDLING]).items()]
    return "\n\n".join([
        f"The overhead of a turn, from the one start {in_words(LONGEST_GAME.start)}:", *tables,
        paragraph(f"The floor only reads and writes. {intervals(rough)}")])


def load_table(summary: Summary) -> str:
    def cell(own: Latency) -> str:
        return "forfeit" if own.forfeit else duration(own.ns["most clock"])

    bots = next(iter(summary.values()))
    games = min(max(own.games for own in bots.values()) for bots in summary.values())
    return render([[f"Worst of {games} games", *summary]] + [
        [bot, *(cell(own[bot]) for own in summary.values())] for bot in bots])


def sentence(bot: str, verdict: Verdict) -> str:
    opening = OPENINGS[verdict.grade].format(bot=bot, games=verdict.worst.games)
    is_excused = any(play.timed_out for play in verdict.worst.excused)
    note = BUSY if verdict.is_machine_busy else EXCUSED if is_excused else ""
    return f"{opening}: {verdict.reason} {note}".rstrip()


def command_for(results: Results, bot: str) -> str:
    return arena_command(results.bots[bot], results.verdicts[bot].worst.play.game)


def as_text(results: Results) -> str:
    loaded = under(results.summary, LOADS)
    written = filter(None, [*results.charts, results.record])
    parts = [results.machine,
             worst_table({bot: verdict.worst for bot, verdict in results.verdicts.items()}),
             overhead_tables(results.summary, results.quick), load_table(loaded) if loaded else "",
             "\n".join(f"Written: {printable(str(path))}" for path in written),
             "\n".join(f"{sentence(bot, verdict)}\n  {command_for(results, bot)}"
                       for bot, verdict in results.verdicts.items())]
    return "\n\n".join(filter(None, parts))


def as_json(results: Results) -> str:
    def fields(bot: str) -> dict[str, object]:
        own = results.verdicts.get(bot)
        return {"name": bot, "passes": not own or own.grade != Grade.FAILS,
                "warning": bool(own and own.grade == Grade.WARNING),
                "machine_busy": bool(own and own.is_machine_busy),
                "worst": own and worst_fields(own.worst) | {"command": command_for(results, bot)},
                "judges": {judge: bots[bot] for judge, bots in results.summary.items()}}

    return to_json({"machine": results.machine, "quick": results.quick,
                    "charts": list(map(str, results.charts)),
                    "bots": list(map(fields, results.bots))})
