"""Interleaves the contenders in rounds, until the effort is spent."""
import math
import random
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from nimbench.play import Forfeit, Play
from nimbench.stats import Rounds

Key = TypeVar("Key")
Result = TypeVar("Result")

ROUND_SECONDS = 0.03  # a contender's share of a round; a slow one gets fewer trials, but never none
WARM_UP_TRIALS = 3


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

    def cut(self, results: Iterable[Result]) -> Iterator[Result]:
        """Takes the first whatever the time."""
        for result in results:
            yield result
            if self.passed:
                return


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
    untimed: list[Result] = field(default_factory=list)  # the warm-up
    lost: Play | None = None  # by a forfeit, after which it took no more part

    @property
    def forfeit(self) -> str | None:
        return self.lost.forfeit if self.lost else None

    @property
    def results(self) -> list[Result]:
        return [result for results in self.rounds for result in results]

    def of(self, measure: Callable[[Result], Iterable[float]]) -> Rounds:
        return [[value for result in results for value in measure(result)]
                for results in self.rounds]


def interleave(trials: Mapping[Key, Callable[[], Result]], effort: Effort,
               deadline: Deadline = NEVER) -> dict[Key, Samples[Result]]:
    """If the deadline leaves no time for a round, the end of the warm-up is one."""
    samples: dict[Key, Samples[Result]] = {key: Samples() for key in trials}

    def run(key: Key, results: list[Result]) -> float:
        """Returns its seconds."""
        began = time.monotonic()
        try:
            if not samples[key].lost:
                results.append(trials[key]())
        except Forfeit as forfeit:
            samples[key].lost = forfeit.play
        return time.monotonic() - began

    order: list[Key] = []
    for key, own in samples.items():
        seconds = [run(key, own.untimed)]
        while len(seconds) < WARM_UP_TRIALS and sum(seconds) < 10 * ROUND_SECONDS:
            seconds.append(run(key, own.untimed))
        order += [key] * max(min(int(ROUND_SECONDS / (min(seconds) or 1)), effort.trials), 1)

    rng, enough = random.Random(1), Deadline.after(effort.seconds)
    for done in range(effort.most_rounds):
        if deadline.passed or (done >= effort.fewest_rounds and enough.passed):
            break
        # In a new order each round, so that nobody always follows an interpreter into cold caches.
        rng.shuffle(order)
        for own in samples.values():
            own.rounds.append([])
        for key in order:
            run(key, samples[key].rounds[-1])
    for own in samples.values():
        own.rounds = own.rounds or [own.untimed[-1:]]
    return samples
