"""Interleaves the contenders in rounds, until the intervals are narrow or the effort is spent."""
import math
import random
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from nimbench.stats import Rounds
from nimbench.timer import Forfeit, Game

Key = TypeVar("Key")
Result = TypeVar("Result")

ROUND_SECONDS = 0.03  # a contender's share of a round; a slow one gets fewer trials, but never none
WARM_UP_TRIALS = 3
ROUNDS_A_LOOK = 20  # between two looks at the intervals
QUICK_SECONDS = 30  # with the games that are under way by then, --quick ends within 40


@dataclass(frozen=True, order=True)
class Deadline:
    """No game begins after it."""
    at: float

    @staticmethod
    def after(seconds: float) -> "Deadline":
        return Deadline(time.monotonic() + seconds)

    @property
    def left(self) -> float:
        return self.at - time.monotonic()

    @property
    def passed(self) -> bool:
        return self.left <= 0

    def share(self, fraction: float) -> "Deadline":
        """Of the time that is left."""
        return Deadline.after(fraction * self.left)


NEVER = Deadline(math.inf)


@dataclass(frozen=True)
class Effort:
    most_rounds: int
    seconds: float
    fewest_rounds: int = 8  # however long they take, short of a deadline
    trials: int = 10  # the most for one contender in one round


@dataclass
class Samples(Generic[Result]):
    rounds: list[list[Result]] = field(default_factory=list)
    lost: Game | None = None  # by a forfeit, after which it took no more part

    @property
    def forfeit(self) -> str | None:
        return self.lost.forfeit if self.lost else None

    @property
    def results(self) -> list[Result]:
        return [result for results in self.rounds for result in results]

    def of(self, measure: Callable[[Result], Iterable[float]]) -> Rounds:
        return [[value for result in results for value in measure(result)]
                for results in self.rounds]


def later_turns(game: Game) -> list[int]:
    return game.turns_ns[1:]


def first_turn(game: Game) -> list[int]:
    return game.turns_ns[:1]


def clock_used(game: Game) -> list[int]:
    return [game.clock_ns]


def warm_up(trial: Callable[[int], Result], most: int) -> tuple[Result, int]:
    """Returns its last result, and how many trials it gets in a round."""
    seconds: list[float] = []
    while True:
        began = time.monotonic()
        result = trial(0)
        seconds.append(time.monotonic() - began)
        if len(seconds) == WARM_UP_TRIALS or sum(seconds) >= 10 * ROUND_SECONDS:
            return result, max(min(int(ROUND_SECONDS / min(seconds)), most), 1)


def interleave(trials: Mapping[Key, Callable[[int], Result]], effort: Effort,
               is_precise: Callable[[dict[Key, Samples[Result]]], bool] | None = None,
               evenly: bool = False, deadline: Deadline = NEVER) -> dict[Key, Samples[Result]]:
    """A trial is given its own number. With `evenly`, a round has the same numbers for everyone.

    A round that the deadline cuts short is dropped. If that leaves none, the warm-up is one.
    """
    samples: dict[Key, Samples[Result]] = {key: Samples() for key in trials}
    shares: dict[Key, int] = {}
    warm: dict[Key, Result] = {}
    for key, trial in trials.items():
        try:
            warm[key], shares[key] = warm_up(trial, effort.trials)
        except Forfeit as forfeit:
            samples[key].lost = forfeit.game
    if evenly:
        shares = {key: min(shares.values()) for key in shares}

    rng, enough = random.Random(1), Deadline.after(effort.seconds)
    for done in range(1, effort.most_rounds + 1):
        # In a new order each round, so that nobody always follows an interpreter into cold caches.
        order = [key for key, share in shares.items() for _ in range(share)]
        rng.shuffle(order)
        results: dict[Key, list[Result]] = {key: [] for key in trials}
        for key in order:
            if deadline.passed:
                for each, result in warm.items():
                    samples[each].rounds = samples[each].rounds or [[result]]
                return samples
            try:
                if not samples[key].forfeit:
                    results[key].append(trials[key]((done - 1) * shares[key] + len(results[key])))
            except Forfeit as forfeit:
                samples[key].lost = forfeit.game
        for key, own in samples.items():
            own.rounds.append(results[key])
        if done >= effort.fewest_rounds and enough.passed:
            break
        if is_precise and done % ROUNDS_A_LOOK == 0 and is_precise(samples):
            break
    return samples
