"""Grades one play against the judge's limits, and retries a play that other programs disturbed."""
from dataclasses import replace
from enum import IntEnum

from nimbench.play import GAME_NS, HANDSHAKE_NS, Game, Play, Player

# From half of either limit, a bot would lose on a judge half as fast as this machine. The factor is
# a choice: a smaller one would trust an unknown judge more, and a larger one warn of sound bots.
HALF_THE_CLOCK_NS, SLOW_START_NS = GAME_NS // 2, HANDSHAKE_NS // 2
# Two plays are about as long if the shorter takes this share of the longer. It is a choice: higher,
# the ordinary noise between two plays would count as a difference.
ABOUT_AS_LONG = 0.8
# Interference under this share of a play's time is ignored. Every play suffers a little, and a
# time-out ends only just past its limit, so without this bound every time-out would be discarded.
# It is a choice: a higher one would blame a bot for more of what other programs took.
LEAST_INTERFERENCE = 0.05
MOST_RETRIES = 2  # enough for a passing stall; on a machine that stays busy, more would not help


class Grade(IntEnum):
    """From the best to the worst. The three after SAFE are warnings, and the last two fail."""
    SAFE = 0
    HALF_THE_CLOCK = 1
    SLOW_START = 2
    LATE_IF_HARSHER = 3  # it timed out under the harsher judge
    PAST_MAX_CLOCK = 4  # the user's own bound, from --max-clock
    FORFEIT = 5

    @property
    def fails(self) -> bool:
        return self >= Grade.PAST_MAX_CLOCK

    @property
    def warns(self) -> bool:
        return self != Grade.SAFE and not self.fails


def grade(play: Play, max_clock_ns: float = GAME_NS, without_interference: bool = False) -> Grade:
    """Returns the play's grade, or the grade that it would have had without interference."""
    def counted(ns: int, interference_ns: int, overrun_ns: int) -> float:
        """Returns the time, less any interference. An overrun has the same share taken off."""
        if without_interference and interference_ns >= LEAST_INTERFERENCE * ns > 0:
            return (ns + overrun_ns) * (1 - interference_ns / ns)
        return ns

    clock_ns = counted(play.clock_ns, play.interference_ns, play.overrun_ns)
    startup_ns = counted(play.startup_ns or HANDSHAKE_NS, play.startup_interference_ns,
                         0 if play.startup_ns else play.overrun_ns)
    if (play.forfeit and not play.timed_out) or startup_ns >= HANDSHAKE_NS:
        return Grade.FORFEIT
    if clock_ns >= play.game.limit_ns:
        return Grade.LATE_IF_HARSHER if play.game.is_harsher else Grade.FORFEIT
    if play.game.busy:  # a game under load need only be finished
        return Grade.SAFE
    if clock_ns > max_clock_ns:
        return Grade.PAST_MAX_CLOCK
    if startup_ns >= SLOW_START_NS:
        return Grade.SLOW_START
    return Grade.HALF_THE_CLOCK if clock_ns >= HALF_THE_CLOCK_NS else Grade.SAFE


def is_disturbed(play: Play, max_clock_ns: float = GAME_NS) -> bool:
    """Returns whether the play would have had a better grade, and passed, without interference."""
    undisturbed = grade(play, max_clock_ns, without_interference=True)
    return undisturbed < grade(play, max_clock_ns) and not undisturbed.fails


def with_retries(player: Player, max_clock_ns: float = GAME_NS) -> Player:
    """Returns a player that discards a disturbed play and tries again. Its last try counts."""
    def play(game: Game) -> Play:
        tries = [player(game)]
        while len(tries) <= MOST_RETRIES and is_disturbed(tries[-1], max_clock_ns):
            tries.append(player(game))
        return replace(tries[-1], discarded=tries[:-1])

    return play
