"""What latency found, as text, JSON and charts."""
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from nimbench import chart, stats
from nimbench.latency.measure import Results
from nimbench.latency.overhead import (IDLING, LOADS, ONE_CPU, Judge, Latency, Played, Summary,
                                       under)
from nimbench.replay import arena_command, forfeit_in_words, stalls_in_words
from nimbench.rounds import later_turns
from nimbench.spread import in_words
from nimbench.table import duration, intervals, paragraph, render, times
from nimbench.timer import GAME_NS, LONGEST_GAME
from nimbench.tools import machine, printable, to_json
from nimbench.worst import Worst

HEADINGS = {"p50": "Median turn", "p99": "99th percentile", "first turn p50": "Median first turn"}
WARNING_SHARE = 0.5  # of the clock
FORFEITS_SHOWN = 3


def share(ns: float) -> str:
    return f"{ns / GAME_NS:.2%}" if ns < GAME_NS / 10 else f"{ns / GAME_NS:.0%}"


def details(own: Worst) -> Iterator[str]:
    yield f"worst game: from {own.fixture}"
    if own.position:
        yield f"slowest turn: at {in_words(own.position)}"
    for forfeit in own.forfeits[:FORFEITS_SHOWN]:
        yield f"forfeit: {forfeit_in_words(forfeit)}"
    if own.stalls:
        yield f"left out: {stalls_in_words(own.stalls)}"
    if own.games < own.games_planned:
        yield (f"stopped at the time limit: {own.games} of {own.games_planned} games were played, "
               "the likeliest first")


def worst_table(worst: Mapping[str, Worst]) -> str:
    table = render([["Bot", "Games", "Worst game", "Of the clock", "Slowest turn", "Peak memory",
                     "Forfeits"]] + [
        [bot, str(own.games), duration(own.game_ns), share(own.game_ns), duration(own.turn_ns),
         f"{own.peak_kib / 1024:,.1f} MiB" if own.peak_kib else "", str(len(own.forfeits))]
        for bot, own in worst.items()])
    places = [line for bot, own in worst.items()
              for line in (bot, *(paragraph(detail, indent=2) for detail in details(own)))]
    return f"The worst case, against @perfect:\n\n{table}\n\n" + "\n".join(places)


def overhead_table(summary: Summary, rough: bool = False) -> str:
    def cell(own: Latency, measure: str) -> str:
        if measure not in own.ns:
            return "forfeit" if own.forfeit else ""
        ratio = own.ratio_to_floor.get(measure)
        return duration(own.ns[measure]) + (f" {times(ratio)}" if ratio else "")

    table = render([["Judge", "Bot", *HEADINGS.values()]] + [
        [judge, bot, *(cell(own, measure) for measure in HEADINGS)]
        for judge, bots in summary.items() for bot, own in bots.items()])
    key = paragraph(f"Ratios are to the floor, which only reads and writes. {intervals(rough)}")
    return f"The overhead of a turn, from the one start {LONGEST_GAME}:\n\n{table}\n\n{key}"


def load_table(summary: Summary) -> str:
    def cell(own: Latency) -> str:
        return "forfeit" if own.forfeit else duration(own.ns["most clock"])

    bots = next(iter(summary.values()))
    games = min(max(own.games for own in bots.values()) for bots in summary.values())
    return render([[f"Worst of {games} games", *summary]] + [
        [bot, *(cell(own[bot]) for own in summary.values())] for bot in bots])


def sentence(results: Results, bot: str, max_clock_ms: float | None) -> str:
    own = results.worst[bot]
    used = f"its worst game takes {duration(own.game_ns)}, {share(own.game_ns)} of the clock"
    if own.forfeits:
        return f"{bot} FAILS: it forfeits {len(own.forfeits)} of {own.games} games."
    if forfeit := results.forfeit_under_load(bot):
        return f"{bot} FAILS: it forfeited a game under load ({forfeit})."
    if results.is_past(bot, max_clock_ms):
        return f"{bot} FAILS: {used}, which is past --max-clock {max_clock_ms:g}."
    if own.game_ns >= WARNING_SHARE * GAME_NS:
        return f"Warning: {bot} could lose on time on a slower judge: {used}."
    if own.stalls and own.stalls[0].game_ns >= WARNING_SHARE * GAME_NS:
        used += f". But one play took {duration(own.stalls[0].game_ns)}, and did not recur"
    return f"{bot} has time to spare in these {own.games} games: {used}."


def command_for(results: Results, bot: str) -> str:
    """A forfeit is worse than any time."""
    own = results.worst[bot]
    fixture = own.forfeits[0].fixture if own.forfeits and own.game_ns < GAME_NS else own.fixture
    return arena_command(results.bots[bot], fixture)


def as_text(results: Results, charts: Sequence[Path], max_clock_ms: float | None) -> str:
    unloaded = under(results.summary, [ONE_CPU, IDLING])
    loaded = under(results.summary, LOADS)
    parts = [machine(), worst_table(results.worst),
             overhead_table(unloaded, results.quick),
             load_table(loaded) if loaded else "",
             "\n".join(f"Written: {printable(str(path))}" for path in charts),
             "\n".join(f"{sentence(results, bot, max_clock_ms)}\n  {command_for(results, bot)}"
                       for bot in results.worst)]
    return "\n\n".join(filter(None, parts))


def as_json(results: Results, charts: Sequence[Path], max_clock_ms: float | None) -> str:
    def worst(bot: str) -> dict[str, object] | None:
        own = results.worst.get(bot)
        return asdict(own) | {"command": command_for(results, bot)} if own else None

    return to_json({
        "machine": machine(), "quick": results.quick, "charts": list(map(str, charts)),
        "bots": [{"name": bot, "passes": results.passes(bot, max_clock_ms), "worst": worst(bot),
                  "judges": {judge: own[bot] for judge, own in results.summary.items()}}
                 for bot in results.bots]})


def turns_chart(played: Mapping[Judge, Played]) -> chart.Script:
    return chart.latency({bot: stats.pooled(own.of(later_turns))
                          for bot, own in played[ONE_CPU].items()})


def load_chart(summary: Summary) -> chart.Script:
    curves: dict[str, list[tuple[float, float]]] = {}
    for judge in LOADS:
        for bot, own in summary.get(judge.name, {}).items():
            if not own.forfeit:
                curves.setdefault(bot, []).append((judge.busy, own.ns["most clock"]))
    return chart.load(curves)
