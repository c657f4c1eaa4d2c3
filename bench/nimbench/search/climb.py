"""The search for a costly game: the fixed games, and then hill climbing from the costliest.

As in PerfFuzz (Lemieux and others, 2018), it keeps the best few inputs by more than one measure,
and mutates those. It decides no verdict: it only chooses which games are played.
"""
import random
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from nimbench.play import MS, Game, Play, Player
from nimbench.search.fixed import Plan
from nimbench.search.vary import random_start, varied
from nimbench.worst import best_per_game

# These are choices. `make bench-trials TRIALS=searchers` shows what a change to one costs.
BEST_KEPT = 3  # by each measure; with one, the search would stay on the first peak that it met
# In case the best plays mislead, so many games have a new start, and so many vary any recent play.
RANDOM_START_SHARE, RECENT_PLAY_SHARE = 0.25, 0.15
WAITING_SHARE = 0.15  # the most of the search's time that may go on waiting for slow opponents
LEAST_GAME_NS = 2 * MS  # about what it takes to set up any game
RECENT_PLAYS, REMEMBERED_GAMES = 200, 20_000  # so that memory does not grow with the time


def best_plays(plays: Iterable[Play]) -> list[Play]:
    """Returns the plays to vary: the few costliest games, and the few with the slowest turns."""
    by_clock = best_per_game(plays)
    by_turn = best_per_game(by_clock[BEST_KEPT:], lambda play: play.slowest_turn_ns)
    return by_clock[:BEST_KEPT] + by_turn[:BEST_KEPT]


def next_game(best: Sequence[Play], recent: Sequence[Play], plan: Plan,
              rng: random.Random) -> Game:
    """Returns a variation on one of the best plays, or now and then on a recent one."""
    draw = rng.random()
    parents = recent if draw < RANDOM_START_SHARE + RECENT_PLAY_SHARE else best
    game = varied(rng.choice(parents), rng, plan.keeps_starts)
    if draw < RANDOM_START_SHARE and not plan.keeps_starts:
        return replace(game, start=random_start(rng))
    return game


def search(player: Player, plan: Plan, earlier: Sequence[Play] = ()) -> Iterator[Play]:
    """Yields a play of each fixed game, and then of new games for as long as the caller asks.

    Only a forfeit ends it. `earlier` are plays from which it may go on.
    """
    rng, fixed = random.Random(plan.seed), iter(plan.games)
    best, recent = best_plays(earlier), deque(earlier, RECENT_PLAYS)
    played = {play.game for play in earlier}
    spent_ns = waited_ns = 0
    while True:
        if not (game := next(fixed, None)):
            game = next_game(best, recent, plan, rng)
            if waited_ns > WAITING_SHARE * spent_ns:
                game = replace(game, pace_ms=0)
        if game in played:
            continue
        yield (play := player(game))
        if play.forfeit:
            return
        best = best_plays([*best, play])
        recent.append(play)
        if len(played) >= REMEMBERED_GAMES:
            played.clear()
        played.add(game)
        waited_ns += play.opponent_ns
        spent_ns += LEAST_GAME_NS + play.startup_ns + play.clock_ns + play.opponent_ns
