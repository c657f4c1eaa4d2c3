"""Medians and ratios, with their intervals.

The turns of one game are not independent, and a machine's speed drifts. So the unit is the round,
in which every contender takes part, or a batch of neighbouring rounds.
"""
import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

# A comparison has several rows, and any of them can fail a CI job, so its intervals are wider.
MOST_CHANCE = 0.001
FEWEST_BATCHES, MOST_BATCHES = 4, 20
STUDENTS_T = [10.215, 7.173, 5.893, 5.208, 4.785, 4.501, 4.297, 4.144, 4.025, 3.930, 3.852, 3.787,
              3.733, 3.686, 3.646, 3.610, 3.579]  # at that chance, for each such count of batches

# The values of one measure, a list for each round.
Rounds = Sequence[Sequence[float]]


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def exactly(value: float) -> Estimate:
    return Estimate(value, value, value)


def pooled(rounds: Rounds) -> list[float]:
    return sorted(chain.from_iterable(rounds))


def median(rounds: Rounds) -> float:
    return statistics.median(pooled(rounds))


def percentile(ordered: Sequence[float], percent: float) -> float:
    if percent == 50:
        return statistics.median(ordered)
    return ordered[max(math.ceil(len(ordered) * percent / 100), 1) - 1]


def chance_of_at_most(heads: int, tosses: int) -> float:
    return sum(math.comb(tosses, count) for count in range(heads + 1)) / (1 << tosses)


def estimate(rounds: Rounds) -> Estimate:
    """The median of the rounds' medians, with the sign test's 95% interval."""
    ordered = sorted(statistics.median(values) for values in rounds if values)
    beyond = 0  # how many lie past each end
    while chance_of_at_most(beyond + 1, len(ordered)) <= 0.025:
        beyond += 1
    return Estimate(statistics.median(ordered), ordered[beyond], ordered[-1 - beyond])


def quotients(above: Rounds, below: Rounds, of: Callable[[list[float]], float],
              most_batches: int) -> list[float]:
    """Batch by batch, which cancels the drift, over the rounds in which both have a value."""
    above, below = zip(*(pair for pair in zip(above, below) if all(pair)))
    count = min(len(above), most_batches)
    ends = [len(above) * batch // count for batch in range(count + 1)]
    return [of(pooled(above[begin:end])) / of(pooled(below[begin:end]))
            for begin, end in zip(ends, ends[1:])]


def ratio(above: Rounds, below: Rounds, percent: float = 50) -> Estimate:
    """The median quotient of a percentile. One round is too short to have a tail."""
    batches = len(above) if percent == 50 else MOST_BATCHES
    return estimate([[quotient] for quotient in quotients(
        above, below, lambda ordered: percentile(ordered, percent), batches)])


def tested_ratio(above: Rounds, below: Rounds, centre: Callable[[list[float]], float]) -> Estimate:
    """Student's interval on the logs of the quotients, which needs fewer rounds than the sign test.

    The truth lies past each end with MOST_CHANCE. With too few rounds there is no interval.
    """
    logs = list(map(math.log, quotients(above, below, centre, MOST_BATCHES)))
    mean, error = statistics.fmean(logs), 0.0
    if len(logs) >= FEWEST_BATCHES:
        error = STUDENTS_T[len(logs) - FEWEST_BATCHES] * statistics.stdev(logs) / len(logs) ** 0.5
    return Estimate(math.exp(mean), math.exp(mean - error), math.exp(mean + error))
