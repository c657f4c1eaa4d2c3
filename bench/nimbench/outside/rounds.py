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
    """How many rounds to play: as many as fit in the seconds, between the fewest and the most."""
    most_rounds: int
    seconds: float = math.inf
    fewest_rounds: int = 8  # enough for a 95% interval; only a deadline cuts them short


def one_round(trials: Mapping[Key, Callable[[], Result]]) -> dict[Key, Result]:
    """Returns a result of each trial. Their order is random, so that none has a fixed neighbour."""
    return {key: unpaused(trials[key]) for key in random.sample(list(trials), len(trials))}


def interleave(trials: Mapping[Key, Callable[[], Result]], rounds: Rounds,
               deadline: Deadline = NEVER,
               is_last: Callable[[Result], bool] = lambda _: False) -> dict[Key, list[Result]]:
    """Returns each trial's results, one a round. A trial stops at a result that `is_last`."""
    results: dict[Key, list[Result]] = {key: [] for key in trials}
    remaining, enough = dict(trials), Deadline.after(rounds.seconds)
    for done in deadline.at_least_one(range(1, rounds.most_rounds + 1)):
        for key, result in one_round(remaining).items():
            results[key].append(result)
            if is_last(result):
                del remaining[key]
        if done >= rounds.fewest_rounds and enough.passed:
            break
    return results
