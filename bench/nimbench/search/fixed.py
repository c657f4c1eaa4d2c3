"""The fixed games with which a search begins, the likeliest to hurt first."""
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from nimbench.play import (MAX_HEAPS, MAX_STONES, SEATS, SECOND, SLOPPY, TAKE_ONE, Game, Heaps,
                           nim_sum, positions_below)

DEFAULT_SEED = 1
ODD_STARTS = [(MAX_STONES,), (1,), (1,) * MAX_HEAPS]  # which a bot's author may have forgotten
FULL_TOTALS = range(100, 95, -1)  # of stones, in a start that counts as full
# Many and few by turns, since a bot may search only above some count of heaps, or only below.
HEAP_COUNTS = (2, 10, 4, 6, 3, 8, 5, 9, 7)
LOPSIDED = (91, 1, 1, 1, 1, 1, 1, 1, 1, 1)
# Heaps and stones, for a bot that searches only once the position is small.
PART_FILLED = [(10, 30), (8, 50), (6, 70)]
# Of an opponent that spends nearly all of its clock: over the longest game, or on its first move.
STEADY_PACE_MS, SLOWEST_PACE_MS = 20, 999
LOST_DRAWS = 20  # random lost starts, of which the most even is taken


@dataclass(frozen=True)
class Plan:
    """The games that every run plays, whatever the bot; and how the search may vary them."""
    games: Sequence[Game]  # the fixed ones
    seed: int
    keeps_starts: bool = False  # the user chose them, so only seats and opponents may vary

    def without_slow_opponents(self) -> "Plan":
        return replace(self, games=[game for game in self.games if not game.pace_ms])


def even_split(count: int, stones: int) -> Heaps:
    return tuple((stones + heap) // count for heap in range(count))


def random_split(count: int, stones: int, rng: random.Random) -> Heaps:
    cuts = [0, *sorted(rng.sample(range(1, stones), count - 1)), stones]
    return tuple(high - low for low, high in zip(cuts, cuts[1:]))


def draw_full(count: int, lost: bool, rng: random.Random) -> Heaps:
    """Returns a random full start with so many heaps, which is lost for the first player or won."""
    while True:
        heaps = random_split(count, rng.choice(FULL_TOTALS), rng)
        if (nim_sum(heaps) == 0) == lost:
            return heaps


def evenest_full(count: int, lost: bool, rng: random.Random) -> Heaps:
    """Returns a full start that is lost or won, with its stones spread as evenly as can be."""
    for stones in FULL_TOTALS:
        if (nim_sum(heaps := even_split(count, stones)) == 0) == lost:
            return heaps
    # No even split into an odd count of heaps is lost.
    return max((draw_full(count, lost, rng) for _ in range(LOST_DRAWS)), key=positions_below)


def default_games(seed: int) -> Iterator[Game]:
    """Yields the fixed games, some of them twice.

    Even heaps make the largest search, and lost starts the longest game.

    @perfect ends a weak bot's game quickly, and never hands a bot a won position, so the other
    opponents come early too. Every count of heaps comes before the other seat does.
    """
    rng = random.Random(seed)
    evenest, drawn = ([choose(count, lost, rng) for lost in (True, False) for count in HEAP_COUNTS]
                      for choose in (evenest_full, draw_full))
    yield from (Game(start) for start in ODD_STARTS)
    yield Game(evenest[0], pace_ms=STEADY_PACE_MS)
    yield Game(evenest[1], SECOND, pace_ms=SLOWEST_PACE_MS)
    for start in evenest[:3]:
        yield from (Game(start, opponent=TAKE_ONE), Game(start, opponent=SLOPPY, seed=seed))
    part_filled = [random_split(count, stones, rng) for count, stones in PART_FILLED]
    for starts in [*evenest, *ODD_STARTS], [*drawn, LOPSIDED, *part_filled]:
        yield from (Game(start, seat) for seat in SEATS for start in starts)


def default_plan(seed: int = DEFAULT_SEED) -> Plan:
    return Plan(list(dict.fromkeys(default_games(seed))), seed)


def plan_for(starts: Iterable[Heaps], seed: int) -> Plan:
    """Returns a plan with each start from both seats. The first meets every kind of opponent."""
    games = [Game(start, seat) for start in dict.fromkeys(starts) for seat in SEATS]
    first, second, *others = games
    slow = [replace(first, pace_ms=STEADY_PACE_MS), replace(second, pace_ms=SLOWEST_PACE_MS)]
    weak = [replace(game, opponent=TAKE_ONE) for game in (first, second)]
    sloppy = [replace(game, opponent=SLOPPY, seed=seed) for game in (first, second)]
    return Plan([first, second, *weak, *sloppy, *slow, *others], seed, keeps_starts=True)
