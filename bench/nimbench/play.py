"""A game, and a play: one sample of a bot in that game. Both are plain data that never changes."""
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import xor

Heaps = tuple[int, ...]

MS = 1_000_000  # in nanoseconds
GAME_NS, HANDSHAKE_NS = 1000 * MS, 3000 * MS  # the judge's limits: for a game's turns, and for OK
MAX_HEAPS, MAX_STONES = 10, 100
FIRST, SECOND = SEATS = "first", "second"
PERFECT, TAKE_ONE, SLOPPY = OPPONENTS = "@perfect", "@take-one", "@sloppy:0.2"
FLOOR, NIMBOT = "floor", "nimbot"  # the two bots that every report has
HARSHER_LAG_MS = 1  # the most that a judge can add to a turn by rounding it up to whole ms


def in_words(heaps: Iterable[int]) -> str:
    return " ".join(map(str, heaps))


def nim_sum(heaps: Iterable[int]) -> int:
    """Returns the XOR of the heaps, which is 0 if the player to move has lost."""
    return reduce(xor, heaps)


def positions_below(heaps: Heaps) -> int:
    """Returns how many positions a game can reach from these heaps, and so a search may visit."""
    return math.prod(size + 1 for size in heaps)


@dataclass(frozen=True)
class Game:
    """Everything that the bot meets."""
    start: Heaps
    seat: str = FIRST  # the bot's
    opponent: str = PERFECT
    seed: int = 1  # for an opponent that errs
    pace_ms: int = 0  # that a slow opponent takes over each move, for as long as its clock allows
    idle_ns: int = 0  # that the judge sleeps before each turn
    busy: int = 0  # how many busy processes share the bot's CPU
    # The harsher judge adds lag to each turn. Its busy processes begin only after the bot's OK.
    is_harsher: bool = False
    limit_ns: int = GAME_NS  # the most clock that the bot may use

    @property
    def lag_ms(self) -> int:
        return HARSHER_LAG_MS if self.is_harsher else 0

    @property
    def number(self) -> int:
        """The number that this game has in an arena match, where the seats swap after each game."""
        return SEATS.index(self.seat) + 1

    @property
    def built_in(self) -> str:
        """The arena's name for the opponent at its pace."""
        return f"{self.opponent}+{self.pace_ms}ms" if self.pace_ms else self.opponent

    def __str__(self) -> str:
        against = "" if self.built_in == PERFECT else f" against {self.built_in}"
        lag = f", with {self.lag_ms} ms of lag" if self.lag_ms else ""
        busy = f", beside {self.busy} busy process{'es' * (self.busy > 1)}" if self.busy else ""
        return f"{in_words(self.start)}, moving {self.seat}{against}{lag}{busy}"


LONGEST_GAME = Game((50, 50))  # lost for the bot, which can last 50 turns
WON_GAME = Game((50, 49))  # also 50 turns, even for a bot that gives up quickly when it is lost


@dataclass(frozen=True)
class Play:
    """What was measured of a bot in one game."""
    game: Game
    startup_ns: int  # 0 if it never said OK
    turns_ns: Sequence[int]  # a turn in which it forfeited is among them
    positions: Sequence[Heaps]  # before each turn
    forfeit: str | None = None  # the cause
    timed_out: bool = False  # in a turn, or before OK
    # The referee examines a bot at its first time-out only, and `forfeit` then says what it found.
    was_examined: bool = False
    late_reply_ns: int = 0  # how long the reply took, if it came during that examination
    won: bool = False
    opponent_ns: int = 0  # the clock that the opponent used
    # Interference is the time for which, by the kernel's figures, other programs had the bot's CPU.
    startup_interference_ns: int = 0
    interference_ns: int = 0
    load_ns: int = 0  # how long the game's own busy processes ran in its turns
    pid: int = 0
    spawned_ns: int = 0  # on the monotonic clock
    peak_kib: int = 0
    clean: bool = False  # it exited by itself, with status 0
    record: str = ""  # as the arena writes it
    discarded: Sequence["Play"] = ()  # earlier tries at this play, which interference disturbed

    @property
    def ready_ns(self) -> int:
        return self.spawned_ns + self.startup_ns

    @cached_property
    def clock_ns(self) -> int:
        """The time that the judge charges for the whole game."""
        return sum(self.turns_ns)

    @property
    def overrun_ns(self) -> int:
        """How long after its time-out the bot replied; 0 if no late reply was seen."""
        waited_ns = self.turns_ns[-1] if self.turns_ns else HANDSHAKE_NS
        return max(self.late_reply_ns - waited_ns, 0)

    @property
    def cpu_ns(self) -> int:
        """The part of its clock in which the CPU was left to the bot."""
        lag_ns = self.game.lag_ms * MS * len(self.turns_ns)
        return self.clock_ns - lag_ns - self.load_ns - self.interference_ns

    @property
    def later_turns_ns(self) -> Sequence[int]:
        return self.turns_ns[1:]

    @property
    def slowest_turn_ns(self) -> int:
        return max(self.turns_ns, default=0)

    @property
    def slowest_position(self) -> Heaps:
        """The heaps before its slowest turn; empty if it was never asked to move."""
        return self.positions[self.turns_ns.index(self.slowest_turn_ns)] if self.turns_ns else ()


Player = Callable[[Game], Play]  # has one bot play a game


def is_forfeit(play: Play) -> bool:
    return play.forfeit is not None


def clock_ns(play: Play) -> int:
    return play.clock_ns
