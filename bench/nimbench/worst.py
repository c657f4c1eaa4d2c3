"""Ranks a bot's plays, and sums up the worst of them."""
import heapq
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from nimbench.grade import Grade, grade
from nimbench.play import MS, Play, clock_ns, is_forfeit

# A fast bot's plays of one game differ by a few ms, so a smaller gap than this marks no outlier.
LEAST_OUTLIER_NS = 10 * MS
# Any bot wakes slowly after a wait. This share of a slow opponent's time is up to 20 ms, which is
# more than waking costs, and less than any cost that matters against the clock.
WAIT_PENALTY = 0.02

# These bound the memory of a long search. The first plays hold all the default fixed games.
FIRST_KEPT, KEPT_BY_MEASURE = 150, 50
MEASURES: list[Callable[[Play], int]] = [
    is_forfeit, clock_ns, lambda play: play.slowest_turn_ns, lambda play: play.startup_ns,
    lambda play: play.peak_kib, lambda play: len(play.discarded)]


@dataclass(frozen=True)
class Worst:
    games: int
    games_planned: int  # the fixed ones
    costliest: Play  # the one that used the most clock
    again: Play | None  # the latest other play of that game
    slowest: Play  # the one with the slowest turn
    startup_ns: int  # the slowest
    peak_kib: int
    forfeits: list[Play]  # one for each game: any that was examined, and then the costliest first
    discarded: list[Play]  # the costliest first


def search_score(play: Play) -> float:
    """Returns the clock that the play used, less a penalty if it had a slow opponent.

    Without the penalty, a fast bot's costliest games would all be against slow opponents. Each of
    those takes a second to play, and shows only that the bot wakes slowly.
    """
    return play.clock_ns - WAIT_PENALTY * play.opponent_ns


def best_per_game(plays: Iterable[Play],
                  score: Callable[[Play], float] = search_score) -> list[Play]:
    """Returns the play with the highest score in each game, in order of falling score."""
    best: dict[object, Play] = {}
    for play in sorted(plays, key=score, reverse=True):
        best.setdefault(play.game, play)
    return list(best.values())


def keep_worst(plays: Iterable[Play]) -> tuple[list[Play], int]:
    """Returns the first plays with the worst by each measure, and the count of all the plays."""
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
    """Returns the worst times of the plays without a load, and the forfeits of all the plays."""
    unloaded = [play for play in plays if not play.game.busy]
    costliest = max(unloaded, key=clock_ns)
    again = [play for play in plays if play.game == costliest.game and play is not costliest]
    forfeits = [play for play in plays if grade(play) == Grade.FORFEIT]
    discarded = [tried for play in plays for tried in play.discarded]
    return Worst(games, games_planned, costliest,
                 again=again[-1] if again else None,
                 slowest=max(unloaded, key=lambda play: play.slowest_turn_ns),
                 startup_ns=max(play.startup_ns for play in unloaded),
                 peak_kib=max(play.peak_kib for play in plays),
                 forfeits=best_per_game(
                     forfeits, lambda play: math.inf if play.was_examined else play.clock_ns),
                 discarded=sorted(discarded, key=clock_ns, reverse=True))


def is_outlier(ns: float, other_ns: float) -> bool:
    """Returns whether a play took far longer than another of the same game: over twice as long."""
    return ns > 2 * other_ns + LEAST_OUTLIER_NS
