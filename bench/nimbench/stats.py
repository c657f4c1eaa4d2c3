"""Percentiles and their ratios, with 95% bootstrap intervals.

The turns of one game are not independent, and a machine's speed drifts. So the unit of resampling
is the round, in which every contender takes part, and both sides of a ratio get the same draw.
"""
import math
import random
import statistics
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from operator import mul

RESAMPLES = 1000

# The values of one measure, a list for each round.
Rounds = Sequence[Sequence[float]]
# Values of two contenders, each pair taken side by side. A ratio is of the first to the second.
Pairs = Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @property
    def relative_width(self) -> float:
        return (self.high - self.low) / self.value


def exactly(value: float) -> Estimate:
    return Estimate(value, value, value)


def pooled(rounds: Rounds) -> list[float]:
    return sorted(chain.from_iterable(rounds))


def ranks(count: int, percent: float) -> tuple[int, int]:
    """A percentile is the mean of the values at these ranks. Only a median can have two."""
    if percent == 50:
        return (count + 1) // 2, count // 2 + 1
    rank = max(math.ceil(count * percent / 100), 1)
    return rank, rank


def percentile(ordered: Sequence[float], percent: float) -> float:
    low, high = (ordered[rank - 1] for rank in ranks(len(ordered), percent))
    return low if low == high else (low + high) / 2


def median(rounds: Rounds) -> float:
    return percentile(pooled(rounds), 50)


@cache
def draws(count: int) -> list[list[int]]:
    """For each resample, how often it takes each of so many rounds."""
    rng = random.Random(count)
    taken = (Counter(rng.choices(range(count), k=count)) for _ in range(RESAMPLES))
    return [[times[index] for index in range(count)] for times in taken]


def resampled(rounds: Rounds, percent: float) -> list[float]:
    """The percentile of each resample. It is found by bisection, as sorting each takes minutes."""
    ordered, each = pooled(rounds), [sorted(values) for values in rounds]

    @cache
    def counts_up_to(value: float) -> list[int]:
        return [bisect_right(values, value) for values in each]

    def percentile_of(draw: list[int]) -> float:
        def count_up_to(value: float) -> int:
            return sum(map(mul, draw, counts_up_to(value)))
        return statistics.fmean(ordered[bisect_left(ordered, rank, key=count_up_to)]
                                for rank in set(ranks(count_up_to(ordered[-1]), percent)))

    return [percentile_of(draw) for draw in draws(len(rounds))]


def with_interval(value: float, resamples: list[float]) -> Estimate:
    ordered = sorted(resamples)
    return Estimate(value, percentile(ordered, 2.5), percentile(ordered, 97.5))


def estimate(rounds: Rounds) -> Estimate:
    """The median."""
    rounds = [values for values in rounds if values]
    return with_interval(median(rounds), resampled(rounds, 50))


def ratio(above: Rounds, below: Rounds, percent: float = 50) -> Estimate:
    """Of the same percentile of each, over the rounds in which both have a value.

    Medians are divided round by round, which cancels the drift, and the median of those quotients
    is the ratio. One round is too short to have a tail, so other percentiles are of all rounds.
    """
    above, below = zip(*(pair for pair in zip(above, below) if all(pair)))
    if percent == 50:
        return estimate([[statistics.median(a) / statistics.median(b)]
                         for a, b in zip(above, below)])
    return with_interval(
        percentile(pooled(above), percent) / percentile(pooled(below), percent),
        [a / b for a, b in zip(resampled(above, percent), resampled(below, percent))])


def ratio_of_means(pairs: Pairs) -> Estimate:
    """Its interval is by the delta method, as there may be too many pairs to resample."""
    above, below = map(statistics.fmean, zip(*pairs))
    if len(pairs) < 2:
        return exactly(above / below)
    error = statistics.stdev(a / above - b / below for a, b in pairs) / math.sqrt(len(pairs))
    return Estimate(*(above / below * math.exp(errors * error) for errors in (0, -1.96, 1.96)))


def chance_of_ratio(pairs: Pairs) -> float:
    """How often two equal contenders would lean this far one way: Student's paired t, on logs."""
    logs = [math.log(a / b) for a, b in pairs]
    if len(logs) < 2:
        return 1
    # With t = tan(angle) * sqrt(degrees), Student's density is a power of the angle's cosine.
    degrees, steps = len(logs) - 1, 2000
    angle = math.atan2(abs(statistics.fmean(logs)), statistics.pstdev(logs))

    def area_beyond(low: float) -> float:
        width = (math.pi / 2 - low) / steps
        return width * sum(math.cos(low + (step + 0.5) * width) ** (degrees - 1)
                           for step in range(steps))

    return area_beyond(angle) / area_beyond(0) / 2
