"""What `compare` measures: plain data, from which the verdict and the report are made."""
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nimbench.outcome import Coverage
from nimbench.play import Game, Play

OLD, NEW = "OLD", "NEW"
# A count of instructions can depend on the seed of Python's hashes, so a change in it must repeat
# in so many counts, each with another seed. More would cost seconds each, under valgrind.
COUNTS_NEEDED = 4


class Pair(NamedTuple):
    """One play of a game by each bot, the one straight after the other."""
    old: Play
    new: Play

    @property
    def game(self) -> Game:
        return self.old.game

    def play_of(self, bot: str) -> Play:
        return self.old if bot == OLD else self.new


PairsByGame = dict[Game, list[Pair]]
PlaysByBot = Mapping[str, Sequence[Play]]


@dataclass(frozen=True)
class Evidence:
    # The first round screens every fixed game in one pair. A later round has the replays that the
    # rounds before it called for, and then, if there is time, one pair of each other fixed game.
    rounds: Sequence[PairsByGame]
    games: Sequence[Game]  # the fixed games that the later rounds repeat; none has a slow opponent
    screened: Coverage  # how far the first round got
    searched: PlaysByBot  # the plays of each bot's own search
    loaded: Pair | None  # a costly game again, beside a busy process
    counts: Sequence[Sequence[float]]  # OLD's and NEW's instructions a turn
    seconds_allowed: float


def pairs_in(rounds: Iterable[PairsByGame]) -> list[Pair]:
    return [pair for played in rounds for pairs in played.values() for pair in pairs]


def by_game(pairs: Iterable[Pair]) -> PairsByGame:
    grouped: PairsByGame = {}
    for pair in pairs:
        grouped.setdefault(pair.game, []).append(pair)
    return grouped


def finished(pairs: Iterable[Pair]) -> list[Pair]:
    """Returns the pairs in which neither bot forfeited. A game that ends in a crash is not fast."""
    return [pair for pair in pairs if not pair.old.forfeit and not pair.new.forfeit]


def played_alike(pairs: Iterable[Pair]) -> list[Pair]:
    """Returns the finished pairs, of two turns or more, in which both bots met the same positions.

    A bot that plays other moves meets other positions, and its turns can differ for that alone.
    """
    return [Pair(old, new) for old, new in finished(pairs)
            if len(old.positions) > 1 and old.positions == new.positions]
