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
        """Nothing tells when a pause began, so all since the last reading is taken off."""
        began, self.read_at = self.read_at, time.monotonic()
        self.paused_seconds += self.read_at - began
        self.pauses += 1


CLOCK = Clock()


def unpaused(step: Callable[[], Result]) -> Result:
    """The step's result from a try with no pause in it."""
    for _ in range(MOST_TRIES):
        pauses = CLOCK.pauses
        result = step()
        if CLOCK.pauses == pauses:
            break
    return result


@dataclass(frozen=True)
class Deadline:
    """No game begins after it."""
    at: float

    @staticmethod
    def after(seconds: float) -> "Deadline":
        return Deadline(CLOCK.now() + seconds)

    @property
    def left(self) -> float:
        return self.at - CLOCK.now()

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
