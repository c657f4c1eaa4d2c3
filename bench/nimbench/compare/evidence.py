"""The plays of a comparison."""
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nimbench.play import Game, Play

OLD, NEW = "OLD", "NEW"
COUNTS_NEEDED = 4  # of a bot's instructions, before they show a change


class Pair(NamedTuple):
    """One game, played by each in turn."""
    old: Play
    new: Play


Sweep = dict[Game, list[Pair]]  # one pass over the games, with more pairs where the bots differ


@dataclass(frozen=True)
class Evidence:
    sweeps: Sequence[Sweep]  # of the fixed games, of the searches' finalists, and then of both
    games_planned: int  # the fixed ones
    searched: Mapping[str, Sequence[Play]]  # by each bot alone
    loaded: Pair | None  # a costly game again, beside a busy process
    counts: Sequence[Sequence[float]]  # OLD's and NEW's instructions a turn


def pairs_in(sweeps: Iterable[Sweep]) -> list[Pair]:
    return [pair for sweep in sweeps for pairs in sweep.values() for pair in pairs]


def played_alike(pairs: Iterable[Pair]) -> list[Pair]:
    """A bot that plays other moves meets other positions, and its turns differ for that alone."""
    return [Pair(old, new) for old, new in pairs if len(old.positions) > 1
            and old.positions == new.positions and not old.forfeit and not new.forfeit]


def not_lost_by_both(pairs: Sequence[Pair]) -> Sequence[Pair]:
    """Or else all. Such a pair shows no change, and as the worst game it would hide the others."""
    return [pair for pair in pairs if not (pair.old.forfeit and pair.new.forfeit)] or pairs
