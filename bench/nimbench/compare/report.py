"""What compare found, as text and JSON."""
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from nimbench.compare.evidence import NEW, OLD
from nimbench.compare.verdict import (CHANCE, FASTER, FORFEITS, SAME, SLOWER, UNCLEAR, Row, Verdict,
                                      classify)
from nimbench.play import MS, in_words
from nimbench.text import duration, intervals, paragraph, render, times, to_json
from nimbench.worst import is_outlier
from nimbench.worst_report import (BUSY, OUTLIER_CAUSE, arena_command, discarded_in_words,
                                   forfeit_in_words, worst_fields)

CLOCK_WATCHERS = ("Both stop by the clock, so time cannot tell which does more with it. To see "
                  "which plays better, use `nimarena tournament`.")


@dataclass(frozen=True)
class Results:
    machine: str
    bots: Mapping[str, str]
    names: Mapping[str, str]  # for people
    verdict: Verdict
    quick: bool


def verdict_in_words(row: Row) -> str:
    """A change that is too small to count may yet be real."""
    if row.verdict == SAME and row.ratio and classify(row.ratio, row.threshold) != SAME:
        return f"under {row.least_change / MS:g} ms"
    return row.verdict


def cells(row: Row) -> list[str]:
    figures = [duration(x) if row.unit == "ns" else f"{x:,.0f}" for x in (row.old, row.new)]
    return [row.name, *figures, times(row.ratio, "") if row.ratio else "", verdict_in_words(row)]


def method(verdict: Verdict) -> str:
    return paragraph(
        f"{intervals(confidence=1 - 2 * CHANCE)} Each played {verdict.games_played} fixed games. "
        + (f"Turns are from games that both play alike: {len(verdict.alike)}." if verdict.alike
           else "They play no start alike past its first turn, so turns are from different games."))


def conclusion(verdict: Verdict) -> str:
    names: dict[str, list[str]] = {}
    for row in verdict.rows:
        counts = f" ({OLD} {row.old}, {NEW} {row.new})" if row.name == FORFEITS else ""
        names.setdefault(verdict_in_words(row), []).append(row.name + counts)
    names.pop(SAME, None)
    is_forgiven = SLOWER in names and verdict.passes
    changes = [f"is {way} in {', '.join(names.pop(way))}" for way in (SLOWER, FASTER)
               if way in names]
    no_change = "is not shown to be slower or faster" if names else f"is the same as {OLD}"
    rest = "".join(f"; {words}: {', '.join(rows)}" for words, rows in names.items())
    return paragraph(f"{NEW} {'; it '.join(changes) or no_change}{rest}."
                     + " It passes, as the judge charges it less." * is_forgiven)


def notes(results: Results) -> Iterator[str]:
    verdict = results.verdict
    if verdict.both_watch_the_clock:
        yield paragraph(CLOCK_WATCHERS)
    for bot, other in (OLD, NEW), (NEW, OLD):
        worst = verdict.worst[bot]
        if worst.discarded:
            yield paragraph(f"Left out for {bot}: {discarded_in_words(worst)}. {BUSY}")
        if worst.again and is_outlier(worst.costliest.clock_ns, worst.again.clock_ns):
            yield paragraph(f"A play of {bot} took {duration(worst.costliest.clock_ns)}, far more "
                            f"than another from {worst.costliest.game}. {OUTLIER_CAUSE}")
        shared = {play.game for play in verdict.worst[other].forfeits}
        if forfeit := min(worst.forfeits, key=lambda play: play.game in shared, default=None):
            yield paragraph(f"{bot} forfeited a game {forfeit_in_words(forfeit)}")
            yield f"  {arena_command(results.bots[bot], forfeit.game)}"
    if not verdict.worst[NEW].forfeits:
        yield f"The worst game of {NEW} is from {verdict.worst_game}."
        yield f"  {arena_command(results.bots[NEW], verdict.worst_game)}"
    if any(row.verdict == UNCLEAR and row.unit == "ns" and is_outlier(row.new, row.old)
           for row in verdict.rows):
        yield f"{NEW} looks far slower in an unclear row. More --seconds may settle it."
    if verdict.games_played < verdict.games_planned:
        yield f"The run was cut short at {verdict.games_played} of {verdict.games_planned} games."


def as_text(results: Results) -> str:
    verdict = results.verdict
    names = "\n".join(f"{bot}: {name}" for bot, name in results.names.items())
    table = render([["Measure", OLD, NEW, f"{NEW} ÷ {OLD}", "Verdict"], *map(cells, verdict.rows)])
    return "\n\n".join([f"{results.machine}\n{names}", table, method(verdict),
                        "\n".join([conclusion(verdict), *notes(results)])])


def as_json(results: Results) -> str:
    verdict = results.verdict
    return to_json({
        "machine": results.machine, "quick": results.quick,
        "old": results.names[OLD], "new": results.names[NEW], "measures": verdict.rows,
        "passes": verdict.passes, "cut_short": verdict.games_played < verdict.games_planned,
        "starts_played_alike": list(dict.fromkeys(in_words(game.start) for game in verdict.alike)),
        "worst": {bot.lower(): worst_fields(worst) for bot, worst in verdict.worst.items()}})
