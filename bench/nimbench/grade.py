"""What one play says of a bot. Every play counts, unless other programs changed what it says."""
from dataclasses import replace
from enum import IntEnum

from nimbench.play import GAME_NS, HANDSHAKE_NS, Game, Play, Player

WARNING_SHARE = 0.5  # of either limit, as a judge may be half as fast
ABOUT_AS_MUCH = 0.8  # of a play's time
# Every play waits a little, and a time-out is only just past its limit, so less excuses nothing.
LEAST_INTERFERENCE = 0.05
MOST_RETRIES = 2


class Grade(IntEnum):
    SAFE, HALF_THE_CLOCK, SLOW_START, LATE_IF_HARSHER, PAST_MAX_CLOCK, FORFEIT = range(6)

    @property
    def fails(self) -> bool:
        return self >= Grade.PAST_MAX_CLOCK


def grade(play: Play, max_clock_ns: float = GAME_NS, net: bool = False) -> Grade:
    """If `net`, it is as if other programs had taken no time."""
    def counted(ns: int, interference_ns: int) -> int:
        return ns - interference_ns if net and interference_ns >= LEAST_INTERFERENCE * ns else ns

    clock_ns = counted(play.clock_ns, play.interference_ns)
    startup_ns = counted(play.startup_ns or HANDSHAKE_NS, play.startup_interference_ns)
    if play.forfeit and not play.timed_out:
        return Grade.FORFEIT
    if clock_ns >= play.game.clock_ns or startup_ns >= HANDSHAKE_NS:
        return Grade.LATE_IF_HARSHER if play.game.lag_ms else Grade.FORFEIT
    if play.game.busy:  # such a game need only be finished
        return Grade.SAFE
    if clock_ns > max_clock_ns:
        return Grade.PAST_MAX_CLOCK
    if startup_ns >= WARNING_SHARE * HANDSHAKE_NS:
        return Grade.SLOW_START
    return Grade.HALF_THE_CLOCK if clock_ns >= WARNING_SHARE * GAME_NS else Grade.SAFE


def is_disturbed(play: Play, max_clock_ns: float = GAME_NS) -> bool:
    net = grade(play, max_clock_ns, net=True)
    return net < grade(play, max_clock_ns) and not net.fails


def with_retries(player: Player, max_clock_ns: float = GAME_NS) -> Player:
    """It plays a game again if the play is excusable. The last try counts in any case."""
    def play(game: Game) -> Play:
        tries = [player(game)]
        while len(tries) <= MOST_RETRIES and is_disturbed(tries[-1], max_clock_ns):
            tries.append(player(game))
        return replace(tries[-1], discarded=tries[:-1])

    return play
