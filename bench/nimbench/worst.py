"""The worst of a bot's plays."""
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from nimbench.play import MS, Game, Play

LEAST_LONE_NS = 10 * MS  # a fast bot's games differ by less than this from one play to the next


@dataclass(frozen=True)
class Worst:
    games: int
    games_planned: int  # the fixed ones
    games_unplayed: int  # of those
    costliest: Play
    again: Play | None  # the latest other play of that game
    slowest: Play  # the one with the slowest turn
    startup_ns: int  # the slowest
    peak_kib: int
    forfeits: list[Play]  # one for each game, the costliest first
    excused: list[Play]

    @property
    def play(self) -> Play:
        """A forfeit is worse than any time."""
        return self.forfeits[0] if self.forfeits else self.costliest


def by_cost(plays: Iterable[Play],
            kind: Callable[[Play], object] = lambda play: play.game) -> list[Play]:
    """The costliest play of each game, or of each other kind, and the costliest of those first."""
    costliest: dict[object, Play] = {}
    for play in sorted(plays, key=lambda play: play.clock_ns, reverse=True):
        costliest.setdefault(kind(play), play)
    return list(costliest.values())


def worst_of(plays: Sequence[Play], fixed: Sequence[Game]) -> Worst:
    games, costliest = {play.game for play in plays}, by_cost(plays)[0]
    again = [play for play in plays if play.game == costliest.game and play is not costliest]
    return Worst(games=len(games), games_planned=len(fixed), games_unplayed=len(set(fixed) - games),
                 costliest=costliest, again=again[-1] if again else None,
                 slowest=max(plays, key=lambda play: play.slowest_turn_ns),
                 startup_ns=max(play.startup_ns for play in plays),
                 peak_kib=max(play.peak_kib for play in plays),
                 forfeits=by_cost(play for play in plays if play.forfeit),
                 excused=by_cost((tried for play in plays for tried in play.excused), id))


def is_lone(ns: float, usual_ns: float) -> bool:
    """Whether a play took so much more than usual that its position cannot be the cause."""
    return ns > 2 * usual_ns + LEAST_LONE_NS
