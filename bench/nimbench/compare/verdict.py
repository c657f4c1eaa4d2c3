"""One row of a comparison, and the rule that calls a change."""
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from nimbench import stats
from nimbench.stats import Estimate, Rounds

SLOWER, FASTER, SAME, UNCLEAR = "slower", "faster", "the same", "unclear"
# A comparison has several rows, and any of them can fail a CI job. So a 95% interval alone would
# call a bot that varies by chance slower than itself far too often.
MOST_CHANCE = 0.001


@dataclass(frozen=True)
class Comparison:
    name: str
    unit: str
    old: float
    new: float
    ratio: Estimate | None  # of new to old; None for forfeits
    threshold: float
    verdict: str
    least_change: float = 0  # in the row's unit


def verdict(ratio: Estimate, threshold: float, chance: float = 0) -> str:
    least, most = 1 / (1 + threshold), 1 + threshold
    if least <= ratio.low and ratio.high <= most:
        return SAME
    if chance > MOST_CHANCE:
        return UNCLEAR
    return SLOWER if ratio.low > most else FASTER if ratio.high < least else UNCLEAR


def in_ns(name: str, old: float, new: float, ratio: Estimate, chance: float, threshold: float,
          least_change: float) -> Comparison:
    called = SAME if abs(new - old) < least_change else verdict(ratio, threshold, chance)
    return Comparison(name, "ns", old, new, ratio, threshold, called, least_change)


def of_medians(name: str, old: Rounds, new: Rounds, threshold: float,
               least_change: float = 0) -> Comparison:
    chance = stats.chance_of_ratio([(median(a), median(b)) for a, b in zip(new, old) if a and b])
    return in_ns(name, stats.median(old), stats.median(new), stats.ratio(new, old), chance,
                 threshold, least_change)


def of_means(name: str, old: Sequence[float], new: Sequence[float], threshold: float,
             least_change: float) -> Comparison:
    """The two lists are paired, and no value is 0."""
    pairs = list(zip(new, old))
    return in_ns(name, fmean(old), fmean(new), stats.ratio_of_means(pairs),
                 stats.chance_of_ratio(pairs), threshold, least_change)
