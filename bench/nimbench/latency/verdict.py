"""Whether a bot can lose on time: the grade of its worst play."""
from dataclasses import dataclass

from nimbench.grade import Grade, grade, is_excusable
from nimbench.latency.evidence import Evidence
from nimbench.play import GAME_NS, Play
from nimbench.worst import Worst, clock_ns, worst_of

ABOUT_AS_MUCH = 0.8


@dataclass(frozen=True)
class Verdict:
    grade: Grade
    play: Play  # the one that shows it
    worst: Worst
    harsher: Play | None  # the worst under the harsher judge; None if a forfeit came first
    is_machine_busy: bool  # a play counts though other programs changed what it says


def is_borne_out(costliest: Play, harsher: Play | None, evidence: Evidence) -> bool:
    """Whether the bot has spent about as much under the harsher judge, and finished.

    Half the work would take as long there, so another play without a load must be as long too.
    """
    least_ns = ABOUT_AS_MUCH * costliest.clock_ns
    return bool(harsher and harsher.clock_ns >= least_ns) and any(
        play.clock_ns >= least_ns and play is not costliest and not play.game.busy
        for play in evidence.plays)


def verdict_of(evidence: Evidence, max_clock_ns: float = GAME_NS) -> Verdict:
    def severity(play: Play) -> tuple[Grade, bool, int]:
        """Of equal grades, a play with no load is the easier to repeat."""
        return grade(play, max_clock_ns), not play.game.busy, clock_ns(play)

    play = max(evidence.plays, key=severity)
    harsher = max((each for each in evidence.plays if each.game.lag_ms), key=severity, default=None)
    earned = grade(play, max_clock_ns)
    if earned == Grade.HALF_THE_CLOCK and is_borne_out(play, harsher, evidence):
        earned = Grade.SAFE
    return Verdict(earned, play, worst_of(evidence.plays, evidence.games, evidence.games_planned),
                   harsher, any(is_excusable(each, max_clock_ns) for each in evidence.plays))
