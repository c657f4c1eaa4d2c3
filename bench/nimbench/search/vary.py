"""Further games: small random changes to one that has been played, and random starts."""
from collections.abc import Callable
from dataclasses import replace
from random import Random

from nimbench.play import MAX_HEAPS, MAX_STONES, OPPONENTS, SEATS, SLOPPY, Game, Heaps, Play
from nimbench.search.fixed import SLOWEST_PACE_MS, even_split, random_split

CHANGE_CHANCE = 0.3  # for each of the seat, the opponent and its pace: about one change a game

# A mutation gets the heaps in a random order, so that its first and second are any two.
Mutation = Callable[[list[int], Random], list[int]]


def log_uniform(most: int, rng: Random) -> int:
    """Returns a number from 1 to `most`. Small numbers are the likeliest."""
    return int((most + 1) ** rng.random())


def move_stones(heaps: list[int], rng: Random) -> list[int]:
    stones = log_uniform(heaps[0], rng)
    return [heaps[0] - stones, sum(heaps[1:2]) + stones, *heaps[2:]]


def add_stones(heaps: list[int], rng: Random) -> list[int]:
    return [heaps[0] + log_uniform(MAX_STONES - sum(heaps), rng), *heaps[1:]]


def take_stones(heaps: list[int], rng: Random) -> list[int]:
    return [heaps[0] - log_uniform(heaps[0], rng), *heaps[1:]]


def even_out(heaps: list[int], rng: Random) -> list[int]:
    """Returns the stones spread evenly, over as many heaps or over more."""
    count = rng.choice([len(heaps), rng.randint(len(heaps), MAX_HEAPS)])
    return list(even_split(count, sum(heaps)))


def level(heaps: list[int], rng: Random) -> list[int]:
    """Returns the heaps with some of them made equal to the first."""
    count = rng.randint(1, len(heaps))
    return [heaps[0]] * count + heaps[count:]


def add_heaps(heaps: list[int], rng: Random) -> list[int]:
    return heaps + [heaps[0]] * log_uniform(MAX_HEAPS - len(heaps), rng)


def split_heap(heaps: list[int], rng: Random) -> list[int]:
    stones = rng.randint(1, heaps[0])
    return [stones, heaps[0] - stones, *heaps[1:]]


def merge_heaps(heaps: list[int], _: Random) -> list[int]:
    return [sum(heaps[:2]), *heaps[2:]]


MUTATIONS: list[Mutation] = [move_stones, add_stones, take_stones, even_out, level, add_heaps,
                             split_heap, merge_heaps]


def without_empty(heaps: list[int] | Heaps) -> Heaps:
    return tuple(size for size in heaps if size)


def varied_start(play: Play, rng: Random) -> Heaps:
    """Returns the play's start with up to two mutations.

    Any position is a legal start, so half the time they are made to that of the slowest turn.
    """
    start = play.game.start
    if play.positions and rng.random() < 0.5:
        start = without_empty(play.slowest_position)
    for _ in range(rng.randint(0, 2)):
        changed = without_empty(rng.choice(MUTATIONS)(rng.sample(start, len(start)), rng))
        if 1 <= len(changed) <= MAX_HEAPS and sum(changed) <= MAX_STONES:
            start = changed
    return start


def varied(play: Play, rng: Random, keep_start: bool) -> Game:
    """Returns the play's game with random changes, which by chance may be none."""
    game = play.game
    if rng.random() < CHANGE_CHANCE:
        game = replace(game, seat=rng.choice(SEATS))
    if rng.random() < CHANGE_CHANCE:
        opponent = rng.choice(OPPONENTS)
        seed = rng.randrange(10**6) if opponent == SLOPPY else Game.seed
        game = replace(game, opponent=opponent, seed=seed)
    if rng.random() < CHANGE_CHANCE:
        game = replace(game, pace_ms=rng.choice([0, log_uniform(SLOWEST_PACE_MS, rng)]))
    return game if keep_start else replace(game, start=varied_start(play, rng))


def random_start(rng: Random) -> Heaps:
    """Returns a random start: full or part-filled; and even, uneven or nearly all in one heap."""
    count = rng.randint(1, MAX_HEAPS)
    stones = rng.choice([MAX_STONES, rng.randint(count, MAX_STONES)])
    shared = rng.choice([stones, count - 1 + log_uniform(stones - count + 1, rng)])
    heaps = list(rng.choice([even_split(count, shared), random_split(count, shared, rng)]))
    heaps[rng.randrange(count)] += stones - shared
    return tuple(heaps)
