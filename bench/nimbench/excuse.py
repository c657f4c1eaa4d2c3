"""Every play counts, unless the kernel shows that other programs changed what it says of a bot."""
from dataclasses import replace
from enum import IntEnum

from nimbench.play import GAME_NS, HANDSHAKE_NS, Game, Play, Player

WARNING_SHARE = 0.5  # of either limit, as a judge may be half as fast
# Every play waits a little, and a time-out is only just past its limit, so less excuses nothing.
LEAST_TAKEN_SHARE = 0.05
MOST_REPLAYS = 2


class Grade(IntEnum):
    SAFE, WARNING, FAILS = range(3)


def grade(play: Play, max_clock_ns: float, net: bool = False) -> Grade:
    """If `net`, it is as if other programs had taken no time."""
    def counted(ns: int, taken_ns: int) -> int:
        return ns - taken_ns if net and taken_ns >= LEAST_TAKEN_SHARE * ns else ns

    clock_ns = counted(play.clock_ns, play.taken_ns)
    startup_ns = counted(play.startup_ns or HANDSHAKE_NS, play.startup_taken_ns)
    out_of_time = clock_ns >= play.game.clock_ns or startup_ns >= HANDSHAKE_NS
    if out_of_time or clock_ns > max_clock_ns or (play.forfeit and not play.timed_out):
        return Grade.FAILS
    is_near = max(clock_ns / GAME_NS, startup_ns / HANDSHAKE_NS) >= WARNING_SHARE
    return Grade.WARNING if is_near else Grade.SAFE


def is_excusable(play: Play, max_clock_ns: float) -> bool:
    return grade(play, max_clock_ns, net=True) < grade(play, max_clock_ns)


def with_replays(player: Player, max_clock_ns: float) -> Player:
    """The last try counts, even if it too is excusable."""
    def play(game: Game) -> Play:
        tries = [player(game)]
        while len(tries) <= MOST_REPLAYS and is_excusable(tries[-1], max_clock_ns):
            tries.append(player(game))
        return replace(tries[-1], excused=tries[:-1])

    return play
