"""Plays that no process played, and a stand-in for the timer that takes no time."""
import random

from nimbench.play import (FIRST, HANDSHAKE_NS, LONGEST_GAME, MS, PERFECT, SLOPPY, TAKE_ONE, Play,
                           nim_sum)


def play_of(ms, game=LONGEST_GAME, **fields):
    """Of one turn. It times out if the game's clock is too short for it."""
    if ms * MS >= game.clock_ns:
        ms, fields = game.clock_ns / MS, {"forfeit": "late", "timed_out": True} | fields
    return Play(game, **{"startup_ns": MS, "turns_ns": [round(ms * MS)],
                         "positions": [game.start]} | fields)


def never_ready(**fields):
    return Play(LONGEST_GAME, 0, [], [], f"no OK within {HANDSHAKE_NS} ns", True, **fields)


def move(player, heaps, rng):
    """Roughly as the arena's built-ins do. Returns the stones taken."""
    winning = [heap for heap, size in enumerate(heaps) if size ^ nim_sum(heaps) < size]
    heap, take = heaps.index(max(heaps)), 1
    if player == SLOPPY and (not winning or rng.random() < 0.2):
        heap = rng.choices(range(len(heaps)), heaps)[0]
        take = rng.randint(1, heaps[heap])
    elif winning and player != TAKE_ONE:
        heap = winning[0]
        take = heaps[heap] - (heaps[heap] ^ nim_sum(heaps))
    heaps[heap] -= take
    return take


def stand_in(turn_ms, plays_like=PERFECT):
    """A Player whose turn costs turn_ms(heaps, the opponent's last take, the ms on its clock)."""
    def play(game):
        heaps, rng, turns_ns, positions = list(game.start), random.Random(game.seed), [], []
        taken = 0 if game.seat == FIRST else move(game.opponent, heaps, rng)
        while any(heaps):
            left_ns = game.clock_ns - sum(turns_ns)
            positions.append(tuple(heaps))
            turns_ns.append(min(round(MS * turn_ms(heaps, taken, left_ns / MS)) + 10_000, left_ns))
            if turns_ns[-1] == left_ns:
                return Play(game, MS, turns_ns, positions, "late", timed_out=True)
            move(plays_like, heaps, rng)
            taken = move(game.opponent, heaps, rng) if any(heaps) else 0
        return Play(game, MS, turns_ns, positions)

    return play
