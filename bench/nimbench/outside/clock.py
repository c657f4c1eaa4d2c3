"""The time that a run has, on a clock that stands still during a pause, as by Ctrl-Z."""
import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

Result = TypeVar("Result")

MOST_TRIES = 5  # of a step, in case the pauses go on


class Clock:
    def __init__(self) -> None:
        self.read_at, self.paused_seconds, self.pauses = time.monotonic(), 0.0, 0

    def now(self) -> float:
        self.read_at = time.monotonic()
        return self.read_at - self.paused_seconds

    def note_pause(self) -> None:
        """Takes off all the time since the last reading, as nothing tells when a pause began."""
        began, self.read_at = self.read_at, time.monotonic()
        self.paused_seconds += self.read_at - began
        self.pauses += 1


CLOCK = Clock()


def unpaused(step: Callable[[], Result]) -> Result:
    """Returns the step's result, trying it again if the run was paused during it."""
    for _ in range(MOST_TRIES):
        pauses = CLOCK.pauses
        result = step()
        if CLOCK.pauses == pauses:
            break
    return result


@dataclass(frozen=True)
class Deadline:
    """A moment after which no game begins. A game that has begun is always finished."""
    at: float

    @staticmethod
    def after(seconds: float) -> "Deadline":
        return Deadline(CLOCK.now() + seconds)

    @property
    def seconds_left(self) -> float:
        return self.at - CLOCK.now()

    @property
    def passed(self) -> bool:
        return self.seconds_left <= 0

    def within(self, seconds: float) -> "Deadline":
        """Returns the deadline that lies so many seconds ahead, or this one if it is sooner."""
        return Deadline.after(min(seconds, self.seconds_left))

    def share(self, fraction: float) -> "Deadline":
        """Returns the deadline that allows that fraction of the time that is left."""
        return self.within(fraction * self.seconds_left)

    def at_least_one(self, steps: Iterable[Result]) -> Iterator[Result]:
        """Yields the first step, and then more while one as long as the last would end in time."""
        began = CLOCK.now()
        for step in steps:
            yield step
            ended = CLOCK.now()
            if self.at - ended <= ended - began:
                return
            began = ended

    def as_many_as_fit(self, steps: Iterable[Result]) -> Iterator[Result]:
        """Yields steps as `at_least_one` does, but none if the deadline has passed."""
        if not self.passed:
            yield from self.at_least_one(steps)


NEVER = Deadline(math.inf)
