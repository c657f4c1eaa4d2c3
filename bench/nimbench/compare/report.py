"""What compare found, as text and JSON."""
from collections.abc import Iterator

from nimbench.compare.measure import NEW, OLD, Results
from nimbench.compare.verdict import Comparison
from nimbench.replay import arena_command, forfeit_in_words, stalls_in_words
from nimbench.table import duration, intervals, paragraph, render, times
from nimbench.tools import machine, to_json


def amount(value: float, unit: str) -> str:
    return duration(value) if unit == "ns" else f"{value:,.0f}"


def cells(row: Comparison) -> list[str]:
    least = f" and {row.least_change / 1e6:g} ms" if row.least_change else ""
    ratio = [times(row.ratio), f"{row.threshold:.0%}{least}"] if row.ratio else ["", ""]
    return [row.name, amount(row.old, row.unit), amount(row.new, row.unit), *ratio, row.verdict]


def method(results: Results) -> str:
    own, alike = results.worst[NEW], len(results.starts_played_alike)
    games = (f"The time limit allowed the likeliest {own.games} of {own.games_planned} games."
             if own.games < own.games_planned else f"Each played {own.games} games.")
    starts = (f"Turns are from starts that both play alike: {alike}." if alike else
              "They play no start alike, so turns are from different games.")
    return "\n".join([intervals(results.quick), games, starts])


def games_to_look_at(results: Results) -> Iterator[str]:
    for bot, other in (OLD, NEW), (NEW, OLD):
        own = results.worst[bot]
        shared = {forfeit.fixture for forfeit in results.worst[other].forfeits}
        forfeit = min(own.forfeits, key=lambda each: each.fixture in shared, default=None)
        if forfeit:
            yield paragraph(f"{bot} forfeited a game {forfeit_in_words(forfeit)}")
            yield f"  {arena_command(results.bots[bot], forfeit.fixture)}"
        elif bot == NEW:
            yield f"The worst game of {bot} took {duration(own.game_ns)}, from {own.fixture}."
            yield f"  {arena_command(results.bots[bot], own.fixture)}"
        if own.stalls:
            yield paragraph(f"Left out for {bot}: {stalls_in_words(own.stalls)}.")


def as_text(results: Results) -> str:
    names = "\n".join(f"{bot}: {name}" for bot, name in results.names.items())
    table = render([["Measure", OLD, NEW, f"{NEW} ÷ {OLD}", "Threshold", "Verdict"],
                    *map(cells, results.rows)])
    return "\n\n".join(filter(None, [f"{machine()}\n{names}", table, method(results),
                                     "\n".join(games_to_look_at(results))]))


def as_json(results: Results) -> str:
    return to_json({"machine": machine(), "quick": results.quick,
                    "old": results.names[OLD], "new": results.names[NEW],
                    "starts_played_alike": results.starts_played_alike, "measures": results.rows,
                    "worst": {"old": results.worst[OLD], "new": results.worst[NEW]}})
