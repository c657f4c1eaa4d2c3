"""A game to play, and one play of it by a bot. Both are plain data, which never changes."""
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import xor

Heaps = tuple[int, ...]

MS = 1_000_000  # in nanoseconds
GAME_NS, HANDSHAKE_NS = 1000 * MS, 3000 * MS  # the judge's limits
MAX_HEAPS, MAX_STONES = 10, 100
FIRST, SECOND = SEATS = "first", "second"
PERFECT, TAKE_ONE, SLOPPY = OPPONENTS = "@perfect", "@take-one", "@sloppy:0.2"
FLOOR, NIMBOT = "floor", "nimbot"  # the two bots that every report has


def in_words(heaps: Iterable[int]) -> str:
    return " ".join(map(str, heaps))


def nim_sum(heaps: Iterable[int]) -> int:
    """0 if the player to move has lost."""
    return reduce(xor, heaps)


@dataclass(frozen=True)
class Game:
    start: Heaps
    seat: str = FIRST  # the bot's
    opponent: str = PERFECT
    seed: int = 1  # for an opponent that errs
    clock_ns: int = GAME_NS
    idle_ns: int = 0  # that the opponent takes over each move

    @property
    def number(self) -> int:
        """In a match of the arena's, where the seats swap."""
        return SEATS.index(self.seat) + 1

    def __str__(self) -> str:
        against = "" if self.opponent == PERFECT else f" against {self.opponent}"
        return f"{in_words(self.start)}, moving {self.seat}{against}"


LONGEST_GAME = Game((50, 50))  # lost for the bot, which can last 50 turns
WON_GAME = Game((50, 49))  # as long for a bot that wins it, however it plays when lost


@dataclass(frozen=True)
class Play:
    """The bot's side of it."""
    game: Game
    startup_ns: int  # 0 if it never said OK
    turns_ns: Sequence[int]  # with a turn that it forfeited in
    positions: Sequence[Heaps]  # before each turn
    forfeit: str | None = None  # the cause
    timed_out: bool = False  # in a turn, or before OK
    # How long, by the kernel's figures, other programs kept it from the CPU.
    startup_taken_ns: int = 0
    taken_ns: int = 0
    pid: int = 0
    spawned_ns: int = 0  # on the monotonic clock
    peak_kib: int = 0
    clean: bool = False  # it exited by itself, with status 0
    record: str = ""  # as the arena writes it
    excused: Sequence["Play"] = ()  # the tries that it replaces

    @property
    def ready_ns(self) -> int:
        return self.spawned_ns + self.startup_ns

    @property
    def clock_ns(self) -> int:
        return sum(self.turns_ns)

    @property
    def slowest_turn_ns(self) -> int:
        return max(self.turns_ns, default=0)

    @property
    def slowest_position(self) -> Heaps:
        """Empty if it was never asked to move."""
        return self.positions[self.turns_ns.index(self.slowest_turn_ns)] if self.turns_ns else ()

    def unless_forfeited(self) -> "Play":
        if self.forfeit:
            raise Forfeit(self)
        return self


Player = Callable[[Game], Play]  # has one bot play a game


class Forfeit(Exception):
    """A bot broke the judge's rules."""

    def __init__(self, play: Play) -> None:
        super().__init__(play.forfeit)
        self.play = play


def later_turns(play: Play) -> Sequence[int]:
    return play.turns_ns[1:]


def first_turn(play: Play) -> Sequence[int]:
    return play.turns_ns[:1]


def clock_used(play: Play) -> Sequence[int]:
    return [play.clock_ns]
