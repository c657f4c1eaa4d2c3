"""What compare found, as text and JSON."""
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from nimbench.compare.verdict import (FASTER, FORFEITS, NEW, OLD, SAME, SLOWER, WORST_GAME, Row,
                                      Verdict, called)
from nimbench.play import MS, in_words
from nimbench.stats import MOST_CHANCE
from nimbench.text import duration, intervals, paragraph, render, times, to_json
from nimbench.worst import by_cost
from nimbench.worst_report import (BUSY, LONE_CAUSE, arena_command, excused_in_words,
                                   forfeit_in_words, worst_fields)


@dataclass(frozen=True)
class Results:
    machine: str
    bots: Mapping[str, str]
    names: Mapping[str, str]  # for people
    verdict: Verdict
    quick: bool


def verdict_in_words(row: Row) -> str:
    """A change that is too small to count may yet be real."""
    if row.verdict == SAME and row.ratio and called(row.ratio, row.threshold) != SAME:
        return f"under {row.least_change / MS:g} ms"
    return row.verdict


def cells(row: Row) -> list[str]:
    old, new = (duration(own) if row.unit == "ns" else f"{own:,.0f}" for own in (row.old, row.new))
    return [row.name, old, new, times(row.ratio, "") if row.ratio else "", verdict_in_words(row)]


def method(results: Results) -> str:
    own, alike = results.verdict.worst[NEW], len(results.verdict.alike)
    played = own.games_planned - own.games_unplayed
    return paragraph(" ".join([
        intervals(results.quick, 1 - 2 * MOST_CHANCE),
        "A ratio is of plays in pairs, so it can differ from the quotient of the two times.",
        f"The time limit allowed the likeliest {played} of {own.games_planned} games."
        if own.games_unplayed else f"Each played {played} fixed games.",
        f"Turns are from games that both play alike: {alike}." if alike else
        "They play no start alike, so turns are from different games."]))


def conclusion(rows: Sequence[Row]) -> str:
    names: dict[str, list[str]] = {}
    for row in rows:
        counts = f" ({OLD} {row.old}, {NEW} {row.new})" if row.name == FORFEITS else ""
        if verdict_in_words(row) != SAME:
            names.setdefault(verdict_in_words(row), []).append(row.name + counts)
    changes = [f"is {way} in {', '.join(names.pop(way))}" for way in (SLOWER, FASTER)
               if way in names]
    no_change = "is not shown to be slower or faster" if names else f"is the same as {OLD}"
    rest = [f"{verdict}: {', '.join(own)}" for verdict, own in names.items()]
    return paragraph(f"{NEW} {'; '.join(['; it '.join(changes) or no_change, *rest])}.")


def games_to_look_at(results: Results) -> Iterator[str]:
    verdict = results.verdict
    for bot, other in (OLD, NEW), (NEW, OLD):
        own = verdict.worst[bot]
        if own.excused:
            yield paragraph(f"Left out for {bot}: {excused_in_words(own)}. {BUSY}")
        if lone := verdict.lone[bot]:
            most = by_cost(lone)[0]
            yield paragraph(f"{len(lone)} of the plays of {bot} took far longer than its worst "
                            f"game usually does: up to {duration(most.clock_ns)}, from "
                            f"{most.game}. {LONE_CAUSE}")
        shared = {play.game for play in verdict.worst[other].forfeits}
        if forfeit := min(own.forfeits, key=lambda play: play.game in shared, default=None):
            yield paragraph(f"{bot} forfeited a game {forfeit_in_words(forfeit)}")
            yield f"  {arena_command(results.bots[bot], forfeit.game)}"
    for row in verdict.rows:
        if row.name == WORST_GAME and not verdict.worst[NEW].forfeits:
            yield f"The worst game of {NEW} took {duration(row.new)}, from {verdict.worst_game}."
            yield f"  {arena_command(results.bots[NEW], verdict.worst_game)}"


def as_text(results: Results) -> str:
    names = "\n".join(f"{bot}: {name}" for bot, name in results.names.items())
    rows = results.verdict.rows
    table = render([["Measure", OLD, NEW, f"{NEW} ÷ {OLD}", "Verdict"], *map(cells, rows)])
    return "\n\n".join([f"{results.machine}\n{names}", table, method(results),
                        "\n".join([conclusion(rows), *games_to_look_at(results)])])


def as_json(results: Results) -> str:
    verdict = results.verdict
    return to_json({
        "machine": results.machine, "quick": results.quick,
        "old": results.names[OLD], "new": results.names[NEW], "measures": verdict.rows,
        "starts_played_alike": list(dict.fromkeys(in_words(game.start) for game in verdict.alike)),
        "worst": {bot.lower(): worst_fields(own) for bot, own in verdict.worst.items()}})
