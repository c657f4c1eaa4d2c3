"""The statistics: a confidence interval by random subsampling, and two tests.

The interval is Hartigan's ("Using Subsample Values as Typical Values", Journal of the American
Statistical Association 64, 1969). Each subsample keeps each item with probability one half, the
statistic is computed on every subsample, and the interval runs between two quantiles of those
values. For the mean of independent items with a symmetric distribution, its confidence level is
exact, up to the randomness of the draws. For a median, a maximum or skewed data it is approximate.

A pair or a round is one item, so that what its members share, such as a slow moment of the machine,
does not widen the interval.
"""
import math
import random
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, count, islice
from statistics import NormalDist
from typing import TypeVar

Item = TypeVar("Item")

# Choices. More subsamples would steady the ends of an interval, and each costs a pass over the
# sample. With two in each tail, no single subsample sets an end.
FEWEST_SUBSAMPLES, FEWEST_IN_A_TAIL = 200, 2
LOWEST_BIT = bytes(byte & 1 for byte in range(256))  # turns random bytes into tosses of a coin


@dataclass(frozen=True)
class Estimate:
    """A statistic, and the ends of its confidence interval."""
    value: float
    low: float
    high: float


def exactly(value: float) -> Estimate:
    """Returns the value with no interval around it."""
    return Estimate(value, value, value)


def percentile(values: Iterable[float], percent: float) -> float:
    """Returns the percentile by the nearest-rank method, so it is always one of the values."""
    ordered = sorted(values)
    return ordered[max(math.ceil(len(ordered) * percent / 100), 1) - 1]


def estimate(sample: Sequence[Item], statistic: Callable[[Sequence[Item]], float],
             tail: float = 0.025) -> Estimate:
    """Returns the statistic of the sample, with a confidence interval of level 1 - 2 * tail.

    That level takes at least log2(1 / tail) items: 6 for the usual 95%, and 10 for 99.8%.
    """
    rng, draws = random.Random(1), max(round(FEWEST_IN_A_TAIL / tail), FEWEST_SUBSAMPLES)
    subsamples = (list(compress(sample, rng.randbytes(len(sample)).translate(LOWEST_BIT)))
                  for _ in count())
    value = statistic(sample)
    values = sorted(map(statistic, islice(filter(None, subsamples), draws)))
    rank = math.ceil(tail * draws)
    return Estimate(value, min(values[rank - 1], value), max(values[-rank], value))


def ratio(above: Sequence[Item], below: Sequence[Item],
          statistic: Callable[[Sequence[Item]], float], tail: float = 0.025) -> Estimate:
    """Returns the statistic of `above` over that of `below`. Items at one index are a pair."""
    def quotient(pairs: Sequence[tuple[Item, Item]]) -> float:
        tops, bottoms = zip(*pairs)
        return statistic(tops) / statistic(bottoms)

    return estimate(list(zip(above, below)), quotient, tail)


def sign_test(wins: int, losses: int) -> float:
    """Returns the one-sided p-value: the chance of at most `losses` in so many fair tosses."""
    tosses = wins + losses
    return sum(math.comb(tosses, number) for number in range(losses + 1)) / (1 << tosses)


def mann_whitney(higher: Sequence[float], lower: Sequence[float], tie: float) -> float:
    """Returns the one-sided p-value of the Mann-Whitney U test, that `higher` tends to be higher.

    Two values that differ by no more than `tie` count as tied. This is the normal approximation,
    with no correction for ties, so for a small p-value it errs on the large side.
    """
    ordered = sorted(lower)
    wins = sum(bisect_left(ordered, value - tie) for value in higher)
    losses = sum(len(ordered) - bisect_right(ordered, value + tie) for value in higher)
    deviation = math.sqrt(len(higher) * len(lower) * (len(higher) + len(lower) + 1) / 12)
    return NormalDist().cdf((losses - wins) / 2 / deviation)
