"""Whether a bot can lose on time."""
from collections.abc import Sequence
from dataclasses import dataclass

from nimbench.excuse import WARNING_SHARE, Grade, is_excusable
from nimbench.play import GAME_NS, HANDSHAKE_NS, MS, Game, Play
from nimbench.text import duration, share
from nimbench.worst import Worst, worst_of

SHORT_CLOCK_NS = int(WARNING_SHARE * GAME_NS)
HURRIED_SHARE = 0.75  # of a turn on the full clock


@dataclass(frozen=True)
class Evidence:
    """All that one bot played."""
    plays: Sequence[Play]
    on_short_clock: Sequence[Play] = ()  # these decide a warning, and nothing else
    forfeit_under_load: str | None = None


@dataclass(frozen=True)
class Verdict:
    worst: Worst
    grade: Grade
    reason: str
    is_machine_busy: bool  # a play counts though other programs changed what it says


def keeps_a_budget(again: Play | None, hurried: Sequence[Play]) -> bool:
    """It takes the time when it has it, and does without on the short clock.

    A bot that moves at random may get a short game when it plays again. Its turns then tell.
    """
    if not again or not hurried or any(play.forfeit for play in hurried):
        return False
    return again.clock_ns >= SHORT_CLOCK_NS or all(
        play.slowest_turn_ns < HURRIED_SHARE * again.slowest_turn_ns for play in hurried)


def grade_and_reason(worst: Worst, evidence: Evidence, max_clock_ns: float) -> tuple[Grade, str]:
    ns = worst.costliest.clock_ns
    used = f"its worst game takes {duration(ns)}, {share(ns / GAME_NS)} of the clock"
    if worst.forfeits:
        return Grade.FAILS, f"it forfeits {len(worst.forfeits)} of {worst.games} games."
    if evidence.forfeit_under_load:
        return Grade.FAILS, f"it forfeited a game under load ({evidence.forfeit_under_load})."
    if ns > max_clock_ns:
        return Grade.FAILS, f"{used}, which is past --max-clock {max_clock_ns / MS:g}."
    if ns >= SHORT_CLOCK_NS and not keeps_a_budget(worst.again, evidence.on_short_clock):
        return Grade.WARNING, f"{used}."
    if worst.startup_ns >= WARNING_SHARE * HANDSHAKE_NS:
        return Grade.WARNING, (f"its slowest start takes {duration(worst.startup_ns)}, of the "
                               f"{duration(HANDSHAKE_NS)} allowed.")
    if ns >= SHORT_CLOCK_NS:
        return Grade.SAFE, f"{used}. It budgets that time: it also keeps within half the clock."
    return Grade.SAFE, f"{used}."


def judge(evidence: Evidence, fixed: Sequence[Game], max_clock_ns: float = GAME_NS) -> Verdict:
    worst = worst_of(evidence.plays, fixed)
    grade, reason = grade_and_reason(worst, evidence, max_clock_ns)
    is_busy = any(is_excusable(play, max_clock_ns)
                  for play in [*evidence.plays, *evidence.on_short_clock])
    return Verdict(worst, grade, reason, is_busy)
