"""The search: the fixed games, and then variations on the costliest few, as in PerfFuzz."""
import random
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from nimbench.play import MS, Game, Play, Player
from nimbench.search.fixed import Plan
from nimbench.search.vary import fresh_start, varied
from nimbench.worst import best_per_game

CHAMPIONS = 3  # by each measure
# In case the champions mislead or gain nothing, these shares of the games owe nothing to them.
STRAY_SHARE, FRESH_SHARE = 0.15, 0.25
WAITING_SHARE = 0.15  # of the time may go on slow opponents
LEAST_GAME_NS = 2 * MS  # what it takes to set up any game
RECENT_PLAYS, REMEMBERED_GAMES = 200, 20_000  # so that memory does not grow with the time


def champions(plays: Iterable[Play]) -> list[Play]:
    """The costliest games first, and then those with the slowest turns."""
    by_clock = best_per_game(plays)
    by_turn = best_per_game(by_clock[CHAMPIONS:], lambda play: play.slowest_turn_ns)
    return by_clock[:CHAMPIONS] + by_turn[:CHAMPIONS]


def next_game(best: Sequence[Play], recent: Sequence[Play], plan: Plan,
              rng: random.Random) -> Game:
    draw = rng.random()
    game = varied(rng.choice(recent if draw < FRESH_SHARE + STRAY_SHARE else best), rng,
                  plan.keeps_starts)
    is_fresh = draw < FRESH_SHARE and not plan.keeps_starts
    return replace(game, start=fresh_start(rng)) if is_fresh else game


def search(player: Player, plan: Plan, earlier: Sequence[Play] = ()) -> Iterator[Play]:
    """Plays a new game for each play that the caller takes. Only a forfeit ends it."""
    rng, fixed = random.Random(plan.seed), iter(plan.games)
    best, recent = champions(earlier), deque(earlier, RECENT_PLAYS)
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
        best = champions([*best, play])
        recent.append(play)
        if len(played) >= REMEMBERED_GAMES:
            played.clear()
        played.add(game)
        waited_ns += play.opponent_ns
        spent_ns += LEAST_GAME_NS + play.startup_ns + play.clock_ns + play.opponent_ns
