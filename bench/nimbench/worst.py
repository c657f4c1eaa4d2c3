"""The worst of a bot's plays."""
import heapq
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from nimbench.grade import Grade, grade
from nimbench.play import GAME_NS, MS, Play, is_forfeit

LEAST_OUTLIER_NS = 10 * MS  # a fast bot's games differ by less than this from one play to the next
WAIT_PENALTY = 0.02  # of the opponent's time

FIRST_KEPT, KEPT_BY_MEASURE = 150, 50
MEASURES: list[Callable[[Play], int]] = [
    is_forfeit, lambda play: play.clock_ns, lambda play: play.slowest_turn_ns,
    lambda play: play.startup_ns, lambda play: play.peak_kib, lambda play: len(play.discarded)]


@dataclass(frozen=True)
class Worst:
    games: int
    games_planned: int  # the fixed ones
    costliest: Play
    again: Play | None  # the latest other play of that game
    slowest: Play  # the one with the slowest turn
    startup_ns: int  # the slowest
    peak_kib: int
    forfeits: list[Play]  # one for each game, the costliest first
    discarded: list[Play]  # the costliest first


def clock_ns(play: Play) -> int:
    return play.clock_ns


def search_score(play: Play, most_ns: float = GAME_NS) -> float:
    """How much a game is worth playing again: its cost, less a little for a long wait.

    Every bot wakes slowly after a wait, and that alone must not fill a run with slow opponents.
    """
    return min(play.clock_ns, most_ns) - WAIT_PENALTY * play.opponent_ns


def best_per_game(plays: Iterable[Play], by: Callable[[Play], float] = search_score,
           kind: Callable[[Play], object] = lambda play: play.game) -> list[Play]:
    """The highest play of each game, or of each other kind, and the highest of those first."""
    highest: dict[object, Play] = {}
    for play in sorted(plays, key=by, reverse=True):
        highest.setdefault(kind(play), play)
    return list(highest.values())


def keep_worst(plays: Iterable[Play]) -> tuple[list[Play], int]:
    """The first plays and the worst by each measure, in bounded memory; and how many there were."""
    kept: list[Play] = []
    total = 0
    for total, play in enumerate(plays, 1):
        kept.append(play)
        if len(kept) > FIRST_KEPT + 2 * KEPT_BY_MEASURE * len(MEASURES):
            worst = {id(each): each for measure in MEASURES
                     for each in heapq.nlargest(KEPT_BY_MEASURE, kept[FIRST_KEPT:], key=measure)}
            kept[FIRST_KEPT:] = worst.values()
    return kept, total


def worst_of(plays: Sequence[Play], games: int, games_planned: int) -> Worst:
    """Times are of the plays that had the CPU to themselves. Forfeits are of any."""
    unloaded = [play for play in plays if not play.game.busy]
    costliest = max(unloaded, key=clock_ns)
    again = [play for play in plays if play.game == costliest.game and play is not costliest]
    forfeits = [play for play in plays if grade(play) == Grade.FORFEIT]
    return Worst(games, games_planned, costliest, again=again[-1] if again else None,
                 slowest=max(unloaded, key=lambda play: play.slowest_turn_ns),
                 startup_ns=max(play.startup_ns for play in unloaded),
                 peak_kib=max(play.peak_kib for play in plays),
                 forfeits=best_per_game(forfeits, clock_ns),
                 discarded=sorted((tried for play in plays for tried in play.discarded), key=clock_ns,
                                reverse=True))


def is_outlier(ns: float, usual_ns: float) -> bool:
    """Whether a play took so much more than usual that its position cannot be the cause."""
    return ns > 2 * usual_ns + LEAST_OUTLIER_NS
