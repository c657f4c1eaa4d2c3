"""The search: the fixed games, and then variations on the costliest few, as in PerfFuzz."""
import random
from collections.abc import Iterable, Iterator, Sequence

from nimbench.play import MS, Play, Player
from nimbench.search.first import Plan
from nimbench.search.vary import varied
from nimbench.worst import by_cost

CHAMPIONS = 3  # by each measure
STRAY_SHARE = 0.15  # of the variations are on any game at all, in case the champions mislead
# It ends after so many games without a gain; after fewer, if there are few fixed games to vary.
PATIENCE, PATIENCE_A_FIXED_GAME = 400, 25
GAIN_FACTOR, GAIN_NS = 1.05, 2 * MS


def champions(plays: Iterable[Play]) -> list[Play]:
    """The costliest games first, and then those with the slowest turns."""
    by_clock = by_cost(plays)
    by_turn = sorted(by_clock[CHAMPIONS:], key=lambda play: play.slowest_turn_ns, reverse=True)
    return by_clock[:CHAMPIONS] + by_turn[:CHAMPIONS]


def is_gain(play: Play, best: Sequence[Play]) -> bool:
    """Over the least of the costliest, since a lucky play may hold the first place for good."""
    return play.clock_ns > GAIN_FACTOR * min(own.clock_ns for own in best[:CHAMPIONS]) + GAIN_NS


def variations(player: Player, plan: Plan, earlier: Sequence[Play]) -> Iterator[Play]:
    """There are none after a forfeit, which settles the matter."""
    rng, plays, best = random.Random(plan.seed), list(earlier), champions(earlier)
    played = {play.game for play in plays}
    patience, since_gain = min(PATIENCE, PATIENCE_A_FIXED_GAME * len(plan.games)), 0
    is_settled = any(play.forfeit for play in plays)
    while since_gain < patience and not is_settled:
        parent = rng.choice(plays if rng.random() < STRAY_SHARE else best)
        game = varied(parent, rng, plan.keeps_starts)
        if game not in played:
            yield (play := player(game))
            is_settled = play.forfeit is not None
            since_gain = 0 if is_gain(play, best) else since_gain + 1
            best = champions([*best, play])
            plays.append(play)
            played.add(game)


def search(player: Player, plan: Plan) -> Iterator[Play]:
    """Plays one game for each play that the caller takes, until a forfeit or until none gains."""
    plays = []
    for play in map(player, plan.games):
        yield play
        if play.forfeit:
            return
        plays.append(play)
    yield from variations(player, plan, plays)
