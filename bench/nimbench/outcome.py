"""The three ways in which a run can end, and the count of games that tells them apart."""
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

# With default settings, a run may spend this long on each bot for the games that a pass needs. It
# is a choice: one play of each of the 94 fixed games fits, even at 3 s to start and 1 s to play. A
# bot that slow also needs harsher plays of them, so its run can still be inconclusive.
MOST_SECONDS_A_BOT = 600


class Outcome(str, Enum):
    PASSES = "passes"
    FAILS = "fails"
    INCONCLUSIVE = "inconclusive"  # nothing has failed, but the evidence for a pass is not all in

    @property
    def exit_status(self) -> int:
        return {Outcome.PASSES: 0, Outcome.FAILS: 1, Outcome.INCONCLUSIVE: 3}[self]


def outcome_of(has_failed: bool, is_complete: bool) -> Outcome:
    """Returns the outcome of a run. A failure that was seen counts, however short the run."""
    if has_failed:
        return Outcome.FAILS
    return Outcome.PASSES if is_complete else Outcome.INCONCLUSIVE


def combined(outcomes: Iterable[Outcome]) -> Outcome:
    """Returns the outcome of a run of several bots, which passes only if each of them does."""
    found = set(outcomes)
    return outcome_of(Outcome.FAILS in found, Outcome.INCONCLUSIVE not in found)


@dataclass(frozen=True)
class Coverage:
    """How far a run got through one set of games, all of which a pass needs."""
    name: str  # of the set, in the plural, such as "fixed games"
    played: int
    planned: int
    seconds: float = 0  # that the whole set would take, at the speed seen

    @property
    def is_complete(self) -> bool:
        return self.played >= self.planned

    def __str__(self) -> str:
        return f"{self.played} of the {self.planned} {self.name}"
