"""The games in which NEW looks much slower, and whether their replays confirm it.

A game is a suspect while NEW's mean in it is above OLD's by SUSPECT_GAP_NS or more. It is played
again until a test confirms that, or until it is cleared; see `undecided_games`.
"""
import heapq
from collections.abc import Sequence
from statistics import fmean

from nimbench import stats
from nimbench.compare.evidence import NEW, OLD, Pair, PairsByGame, by_game, finished
from nimbench.compare.rows import FEWEST_PAIRS, THRESHOLD
from nimbench.play import GAME_NS, Game, Play
from nimbench.worst import search_score

# The least slowdown that a run must confirm or clear before it can pass: a tenth of the clock. It
# is a choice. A larger one would leave more regressions unclear. With a smaller one, the chance
# stalls of a noisy bot would take more replays to clear than --quick has time for.
SUSPECT_GAP_NS = GAME_NS // 10
FORFEIT_NS = 2 * GAME_NS  # what a forfeit counts as, so that it matters beside any finished game

# About a hundred games can each become a suspect, and each is tested after every replay, so this
# is stricter than a row's significance. It takes ten pairs if NEW is the slower in all of them.
SIGNIFICANCE_OF_A_GAME = 0.0001
# Plays this close are tied in the test, so that a steady but tiny gap cannot confirm one slow play.
# It is a choice: well above the noise of a steady bot, and well below the gap of any suspect.
TIE_NS = SUSPECT_GAP_NS / 4

# The test ranks the plays, so it cannot confirm a bot that is usually quicker and now and then far
# slower. A gap that lasts through this many pairs is confirmed without it.
PAIRS_THAT_CONFIRM = 200

WORST_GAMES = 3  # of each bot; with more, the worst-game row would take longer to get its pairs


def cost_ns(play: Play) -> int:
    return FORFEIT_NS if play.forfeit else play.clock_ns


def costs_ns(pairs: Sequence[Pair], bot: str) -> list[int]:
    return [cost_ns(pair.play_of(bot)) for pair in pairs]


def mean_ns(pairs: Sequence[Pair], bot: str) -> float:
    return fmean(costs_ns(pairs, bot))


def is_suspect(pairs: Sequence[Pair]) -> bool:
    """Returns whether NEW's mean is above OLD's by SUSPECT_GAP_NS or more, in these pairs."""
    return mean_ns(pairs, NEW) - mean_ns(pairs, OLD) >= SUSPECT_GAP_NS


def is_confirmed(pairs: Sequence[Pair]) -> bool:
    """Returns whether these pairs of one game make it a suspect, and not by chance."""
    if not pairs or not is_suspect(pairs):
        return False
    p_value = stats.mann_whitney(costs_ns(pairs, NEW), costs_ns(pairs, OLD), TIE_NS)
    return p_value <= SIGNIFICANCE_OF_A_GAME or len(pairs) >= PAIRS_THAT_CONFIRM


def is_one_outlier(pairs: Sequence[Pair]) -> bool:
    """Returns whether the game would be no suspect without the pair that has the widest gap."""
    *others, _ = sorted(pairs, key=lambda pair: cost_ns(pair.new) - cost_ns(pair.old))
    return bool(others) and not is_suspect(others)


def olds_worst_ns(pairs: Sequence[Pair]) -> float:
    """Returns OLD's highest mean in any game, from the pairs that both bots finished."""
    return max((mean_ns(played, OLD) for played in by_game(finished(pairs)).values()), default=0)


def undecided_games(pairs: Sequence[Pair]) -> list[Game]:
    """Returns the suspects that are neither confirmed nor cleared, the next to replay first.

    Replays clear a suspect by bringing its gap under SUSPECT_GAP_NS. It is enough to show that the
    gap came from one outlier, unless the game would still raise the worst by that much.
    Only finished pairs confirm a suspect. A gap that comes from forfeits is for the forfeits row.
    """
    suspects = {game: played for game, played in by_game(pairs).items()
                if is_suspect(played) and not is_confirmed(finished(played))}
    bound_ns = olds_worst_ns(pairs) + SUSPECT_GAP_NS if suspects else 0
    undecided = [game for game, played in suspects.items()
                 if not is_one_outlier(played) or mean_ns(played, NEW) >= bound_ns]
    # NEW's costliest comes first, but only for ten pairs at a time, so that none starves the rest.
    return sorted(undecided, key=lambda game: (len(suspects[game]) // FEWEST_PAIRS,
                                               -mean_ns(suspects[game], NEW)))


def confirmed_games(pairs: Sequence[Pair]) -> PairsByGame:
    """Returns the games that both bots finish, and in which NEW is confirmed to be slower."""
    return {game: played for game, played in by_game(finished(pairs)).items()
            if is_confirmed(played)}


def games_that_raise_the_worst(pairs: Sequence[Pair]) -> list[Game]:
    """Returns the confirmed games in which NEW's mean is past the threshold over OLD's worst."""
    confirmed = confirmed_games(pairs)
    bound_ns = (1 + THRESHOLD) * olds_worst_ns(pairs) if confirmed else 0
    return [game for game, played in confirmed.items() if mean_ns(played, NEW) > bound_ns]


def worst_games(pairs: Sequence[Pair], bot: str) -> list[Game]:
    """Returns the bot's few costliest games, by their means in finished pairs, the worst first."""
    games = by_game(finished(pairs))
    return heapq.nlargest(WORST_GAMES, games, key=lambda game: fmean(
        search_score(pair.play_of(bot)) for pair in games[game]))
