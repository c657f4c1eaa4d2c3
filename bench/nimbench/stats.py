"""The one statistic: a figure from a sample, and how far it moves over random halves of it.

For a ratio of two plain means, that interval is the randomisation test's: it holds each ratio that
is not rejected by swapping the two sides of random pairs. For other figures it is a close likeness.
A pair, or a round, is always taken whole, so what its members share is no noise.
"""
import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, count, islice
from typing import TypeVar

Item = TypeVar("Item")

FEWEST_HALVES, FEWEST_AT_AN_END = 200, 2


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def exactly(value: float) -> Estimate:
    return Estimate(value, value, value)


def percentile(values: Iterable[float], percent: float) -> float:
    ordered = sorted(values)
    return ordered[max(math.ceil(len(ordered) * percent / 100), 1) - 1]


def chance_of_at_most(heads: int, tosses: int) -> float:
    return sum(math.comb(tosses, number) for number in range(heads + 1)) / (1 << tosses)


def estimate(sample: Sequence[Item], figure: Callable[[Sequence[Item]], float],
             chance: float = 0.025) -> Estimate:
    """The truth lies past each end with that chance, if there are log2(1 / chance) items."""
    rng, draws = random.Random(1), max(round(FEWEST_AT_AN_END / chance), FEWEST_HALVES)
    halves = (list(compress(sample, rng.choices((False, True), k=len(sample)))) for _ in count())
    value = figure(sample)
    figures = sorted(map(figure, islice(filter(None, halves), draws)))
    rank = math.ceil(chance * draws)
    return Estimate(value, min(figures[rank - 1], value), max(figures[-rank], value))


def ratio(above: Sequence[Item], below: Sequence[Item], figure: Callable[[Sequence[Item]], float],
          chance: float = 0.025) -> Estimate:
    """The quotient of the two figures. Items at the same place are a pair."""
    def quotient(pairs: Sequence[tuple[Item, Item]]) -> float:
        tops, bottoms = zip(*pairs)
        return figure(tops) / figure(bottoms)

    return estimate(list(zip(above, below)), quotient, chance)
