"""Interleaves contenders in rounds, so that a drift in the machine's speed touches all alike."""
import math
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from nimbench.outside.clock import NEVER, Deadline, unpaused

Key = TypeVar("Key")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Rounds:
    most_rounds: int
    seconds: float = math.inf
    fewest_rounds: int = 8  # however long they take, short of a deadline


def one_round(trials: Mapping[Key, Callable[[], Result]]) -> dict[Key, Result]:
    """A result for each. The order is random, so that none always follows an interpreter."""
    return {key: unpaused(trials[key]) for key in random.sample(list(trials), len(trials))}


def interleave(trials: Mapping[Key, Callable[[], Result]], effort: Rounds,
               deadline: Deadline = NEVER,
               is_last: Callable[[Result], bool] = lambda _: False) -> dict[Key, list[Result]]:
    """Each contender's results, one a round. It drops out after a result that `is_last`."""
    results: dict[Key, list[Result]] = {key: [] for key in trials}
    remaining, enough = dict(trials), Deadline.after(effort.seconds)
    for done in deadline.at_least_one(range(1, effort.most_rounds + 1)):
        for key, result in one_round(remaining).items():
            results[key].append(result)
            if is_last(result):
                del remaining[key]
        if done >= effort.fewest_rounds and enough.passed:
            break
    return results
