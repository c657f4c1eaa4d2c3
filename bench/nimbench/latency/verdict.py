"""Whether a bot can lose on time: the grade of its worst play, and whether enough was played."""
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from nimbench.grade import ABOUT_AS_LONG, Grade, grade, is_disturbed
from nimbench.latency.evidence import Evidence
from nimbench.outcome import Coverage, Outcome, outcome_of
from nimbench.play import GAME_NS, Game, Play
from nimbench.worst import Worst, worst_of


@dataclass(frozen=True)
class Verdict:
    grade: Grade
    play: Play  # the one that earned the grade
    required: Sequence[Coverage]  # each set of games that a pass needs
    worst: Worst
    harsher: Play | None  # the worst under the harsher judge, if it played there
    is_machine_busy: bool  # a disturbed play counts, because its retries were disturbed too

    @property
    def missing(self) -> list[Coverage]:
        return [games for games in self.required if not games.is_complete]

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.grade.fails, is_complete=not self.missing)


def is_about_as_long(play: Play, other: Play) -> bool:
    shorter_ns, longer_ns = sorted((play.clock_ns, other.clock_ns))
    return shorter_ns >= ABOUT_AS_LONG * longer_ns


def long_plays_in_doubt(plays: Sequence[Play]) -> list[Play]:
    """Returns the plays of half the clock that are not shown to be safe on a slower judge.

    Each such game is also played under the harsher judge. Finishing it there proves something only
    if the bot did the same again: it might have played a short game by chance, or read a cache. So
    a long play is shown safe if both of these hold:

    - the harsher play of its game took about as long, or longer;
    - so did some other play without a load. Otherwise a cache may have halved the work, which on
      half the CPU would take just as long.

    A bot that moves at random seldom repeats one game, so a play that is about as long as one that
    is shown safe is taken to be safe too.
    """
    harsher_ns: dict[Game, int] = defaultdict(int)
    for play in plays:
        if play.game.is_harsher:
            game = replace(play.game, is_harsher=False, busy=0)
            harsher_ns[game] = max(harsher_ns[game], play.clock_ns)
    unloaded = [play for play in plays if not play.game.busy]

    def is_shown_safe(play: Play) -> bool:
        least_ns = ABOUT_AS_LONG * play.clock_ns
        return (harsher_ns[play.game] >= least_ns
                and any(other.clock_ns >= least_ns for other in unloaded if other is not play))

    shown_safe = list(filter(is_shown_safe, unloaded))
    return [play for play in unloaded if grade(play) == Grade.HALF_THE_CLOCK
            and not any(is_about_as_long(play, other) for other in shown_safe)]


def verdict_of(evidence: Evidence, max_clock_ns: float = GAME_NS) -> Verdict:
    def severity(play: Play) -> tuple[Grade, bool, bool, int]:
        """Returns a key to sort by. Of equal grades, a play with no load is easier to repeat."""
        return grade(play, max_clock_ns), not play.game.busy, play.was_examined, play.clock_ns

    plays = evidence.plays
    play = max(plays, key=severity)
    earned = grade(play, max_clock_ns)
    if earned == Grade.HALF_THE_CLOCK:
        if in_doubt := long_plays_in_doubt(plays):
            play = max(in_doubt, key=severity)
        else:
            earned = Grade.SAFE
    harsher = [each for each in plays if each.game.is_harsher]
    return Verdict(earned, play, evidence.required,
                   worst=worst_of(plays, evidence.games, evidence.required[0].planned),
                   harsher=max(harsher, key=severity) if harsher else None,
                   is_machine_busy=any(is_disturbed(each, max_clock_ns) for each in plays))
