"""The figures of the timed games: the time of a turn, beside the floor's."""
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from statistics import median

from nimbench import stats
from nimbench.latency.evidence import LOADS, Timed
from nimbench.play import FLOOR, Play

Values = Sequence[float]

# For each measure, by its name in JSON: the values that it takes from a play, and the percentile
# that it takes of those values from all the plays.
MEASURES: dict[str, tuple[Callable[[Play], Values], float]] = {
    "p50": (lambda play: [median(play.later_turns_ns)] if play.later_turns_ns else [], 50),
    "p99": (lambda play: play.later_turns_ns, 99),
    "p99.9": (lambda play: play.later_turns_ns, 99.9),
    "max": (lambda play: play.later_turns_ns, 100),
    "first turn p50": (lambda play: play.turns_ns[:1], 50),
    "most clock": (lambda play: [play.clock_ns], 100)}
WITH_RATIO = "p50", "p99", "first turn p50"


@dataclass(frozen=True)
class Latency:
    """The figures of one bot under one kind of judge."""
    games: int
    turns: int
    ns: dict[str, float]  # by measure
    ratio_to_floor: dict[str, stats.Estimate]  # by measure
    forfeit: str | None


Summary = dict[str, dict[str, Latency]]  # as the plays are in Timed


def pooled(percent: float, by_play: Sequence[Values]) -> float:
    """Returns the percentile of all the plays' values together."""
    return stats.percentile(chain(*by_play), percent)


def latency(plays: Sequence[Play], floors: Sequence[Play]) -> Latency:
    """Returns the plays' figures, with ratios if the floor has plays from the same rounds."""
    finished = [play for play in plays if not play.forfeit]
    ns, ratios = {}, {}
    for measure, (values, percent) in MEASURES.items():
        if by_play := list(filter(None, map(values, finished))):
            ns[measure] = pooled(percent, by_play)
            if measure in WITH_RATIO and (floor := list(filter(None, map(values, floors)))):
                ratios[measure] = stats.ratio(by_play, floor, partial(pooled, percent))
    return Latency(len(finished), sum(len(play.turns_ns) for play in finished), ns, ratios,
                   next((play.forfeit for play in plays if play.forfeit), None))


def summarise(timed: Timed) -> Summary:
    return {name: {bot: latency(plays, [] if name in LOADS or bot == FLOOR else bots[FLOOR])
                   for bot, plays in bots.items()} for name, bots in timed.items()}
