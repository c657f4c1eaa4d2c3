"""The games in which to look for a bot's worst, with the likeliest first."""
import math
import random
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import xor

from nimbench.timer import SEATS
from nimbench.tools import Dirs

Heaps = tuple[int, ...]

DEFAULT_SEED = 1
FULL_TOTALS = range(100, 95, -1)  # of stones
# Many and few by turns, since a bot may search only above some count of heaps, or only below.
HEAP_COUNTS = (2, 10, 4, 6, 3, 8, 5, 9, 7)
LOPSIDED = [(100,), (91, 1, 1, 1, 1, 1, 1, 1, 1, 1)]
# Heaps and stones, for a bot that searches only once the position is small.
PART_FILLED = [(10, 30), (8, 50), (6, 70)]
LOST_DRAWS = 20  # of which the most even is taken


@dataclass(frozen=True)
class Fixture:
    """A game to play against @perfect."""
    start: Heaps
    seat: str  # the bot's

    def __str__(self) -> str:
        return f"{in_words(self.start)}, moving {self.seat}"


def in_words(heaps: Iterable[int]) -> str:
    return " ".join(map(str, heaps))


def is_lost(heaps: Heaps) -> bool:
    return reduce(xor, heaps) == 0


def positions_below(heaps: Heaps) -> int:
    """What a search may have to visit. For so many stones, it is highest when they lie evenly."""
    return math.prod(size + 1 for size in heaps)


def even_split(count: int, stones: int) -> Heaps:
    return tuple((stones + heap) // count for heap in range(count))


def random_split(count: int, stones: int, rng: random.Random) -> Heaps:
    cuts = [0, *sorted(rng.sample(range(1, stones), count - 1)), stones]
    return tuple(high - low for low, high in zip(cuts, cuts[1:]))


def draw_full(count: int, lost: bool, rng: random.Random) -> Heaps:
    while True:
        heaps = random_split(count, rng.choice(FULL_TOTALS), rng)
        if is_lost(heaps) == lost:
            return heaps


def evenest_full(count: int, lost: bool, rng: random.Random) -> Heaps:
    for stones in FULL_TOTALS:
        if is_lost(heaps := even_split(count, stones)) == lost:
            return heaps
    # No even split into an odd count of heaps is lost.
    return max((draw_full(count, lost, rng) for _ in range(LOST_DRAWS)), key=positions_below)


def spread(seed: int) -> Iterator[Heaps]:
    """Even heaps make the largest search, and lost starts the longest game, so those come first."""
    rng = random.Random(seed)
    for choose in evenest_full, draw_full:
        for lost in True, False:
            yield from (choose(count, lost, rng) for count in HEAP_COUNTS)
    yield from LOPSIDED
    yield from (random_split(count, stones, rng) for count, stones in PART_FILLED)


def as_the_arena_reads(dirs: Dirs, option: str, value: str, seed: int) -> list[Heaps]:
    # The file may be our stdin, or a descriptor that the shell opened for us.
    done = subprocess.run([dirs.tool("starts"), option, value, str(seed)], stdout=subprocess.PIPE,
                          close_fds=False)
    if done.returncode != 0:
        raise SystemExit(2)  # it has said why
    starts = (tuple(map(int, line.split())) for line in done.stdout.splitlines())
    return sorted(starts, key=positions_below, reverse=True)


def from_both_seats(starts: Iterable[Heaps]) -> Sequence[Fixture]:
    return [Fixture(start, seat) for start in dict.fromkeys(starts) for seat in SEATS]


def fixtures(dirs: Dirs, heaps: str | None = None, source: str | None = None,
             seed: int = DEFAULT_SEED) -> Sequence[Fixture]:
    """Those of --heaps or --starts, or else the spread."""
    if heaps is not None:
        return from_both_seats(as_the_arena_reads(dirs, "--heaps", heaps, seed))
    if source is not None:
        return from_both_seats(as_the_arena_reads(dirs, "--starts", source, seed))
    return from_both_seats(spread(seed))
