"""Whether a bot can lose on time: the grade of its worst play."""
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from nimbench.grade import ABOUT_AS_MUCH, Grade, grade, is_disturbed
from nimbench.latency.evidence import Evidence
from nimbench.play import GAME_NS, Game, Play
from nimbench.worst import Worst, worst_of


@dataclass(frozen=True)
class Verdict:
    grade: Grade
    play: Play  # the one that shows it
    worst: Worst
    harsher: Play | None  # the worst under the harsher judge; None if a forfeit came first
    is_machine_busy: bool  # a play counts though other programs changed what it says


def is_about(ns: float, other_ns: float) -> bool:
    return min(ns, other_ns) >= ABOUT_AS_MUCH * max(ns, other_ns)


def unproven(plays: Sequence[Play]) -> list[Play]:
    """Those of half the clock that the harsher judge has not borne out.

    It bears out a play by seeing the bot spend as much in that game, and with it the plays that are
    about as long. Half the work would also take as long there, so the length must have come twice.
    """
    harsher_ns: dict[Game, int] = defaultdict(int)
    for play in plays:
        if play.game.lag_ms:
            game = replace(play.game, lag_ms=0, busy=0)
            harsher_ns[game] = max(harsher_ns[game], play.clock_ns)
    usual = [play for play in plays if not play.game.busy]
    proven = [play for play in usual if harsher_ns[play.game] >= ABOUT_AS_MUCH * play.clock_ns
              and sum(other.clock_ns >= ABOUT_AS_MUCH * play.clock_ns for other in usual) > 1]
    return [play for play in usual if grade(play) == Grade.HALF_THE_CLOCK
            and not any(is_about(play.clock_ns, other.clock_ns) for other in proven)]


def verdict_of(evidence: Evidence, max_clock_ns: float = GAME_NS) -> Verdict:
    def severity(play: Play) -> tuple[Grade, bool, int]:
        """Of equal grades, a play with no load is the easier to repeat."""
        return grade(play, max_clock_ns), not play.game.busy, play.clock_ns

    plays = evidence.plays
    play = max(plays, key=severity)
    earned = grade(play, max_clock_ns)
    if earned == Grade.HALF_THE_CLOCK:
        doubts = unproven(plays)
        earned, play = (earned, max(doubts, key=severity)) if doubts else (Grade.SAFE, play)
    harsher = sorted((each for each in plays if each.game.lag_ms), key=severity)
    return Verdict(earned, play, worst_of(plays, evidence.games, evidence.games_planned),
                   harsher[-1] if harsher else None,
                   any(is_disturbed(each, max_clock_ns) for each in plays))
