"""Plays that no process played, and a stand-in for the timer that takes no time."""
import random
from types import SimpleNamespace
from unittest import mock

from nimbench.play import (FIRST, FLOOR, HANDSHAKE_NS, LONGEST_GAME, MS, NIMBOT, PERFECT, SLOPPY,
                           TAKE_ONE, Play, nim_sum)


def play_of(ms, game=LONGEST_GAME, **fields):
    """Of one turn. It times out if the game's clock is too short for it."""
    if ms * MS >= game.limit_ns:
        ms, fields = game.limit_ns / MS, {"forfeit": "late", "timed_out": True} | fields
    return Play(game, **{"startup_ns": MS, "turns_ns": [round(ms * MS)],
                         "positions": [game.start]} | fields)


def never_ready(**fields):
    return Play(LONGEST_GAME, 0, [], [], f"no OK within {HANDSHAKE_NS} ns", True, **fields)


def move(player, heaps, rng):
    """Roughly as the arena's built-ins do. Returns the stones taken."""
    total = nim_sum(heaps)
    winning = [heap for heap, size in enumerate(heaps) if size ^ total < size]
    heap, take = heaps.index(max(heaps)), 1
    if player == SLOPPY and (not winning or rng.random() < 0.2):
        heap = rng.choices(range(len(heaps)), heaps)[0]
        take = rng.randint(1, heaps[heap])
    elif winning and player != TAKE_ONE:
        heap = winning[0]
        take = heaps[heap] - (heaps[heap] ^ total)
    heaps[heap] -= take
    return take


def stand_in(work_ms=lambda *_: 0, plays_like=PERFECT, think_ms=lambda *_: 0, threads=1):
    """A Player. Its turn takes work_ms of the CPU, and think_ms however busy that is.

    Each is a function of the heaps, the opponent's last take, and the ms on the two clocks.
    """
    def play(game):
        heaps, rng, turns_ns, positions = list(game.start), random.Random(game.seed), [], []
        share, waited_ms = threads / (threads + game.busy), 0

        def opponents_move():
            nonlocal waited_ms
            waited_ms = min(waited_ms + game.pace_ms, 999)
            return move(game.opponent, heaps, rng)

        taken, is_late = 0 if game.seat == FIRST else opponents_move(), False
        while any(heaps) and not is_late:
            left_ns = game.limit_ns - sum(turns_ns)
            seen = heaps, taken, left_ns / MS, 1000 - waited_ms
            ms = work_ms(*seen) / share + max(think_ms(*seen), 0) + game.lag_ms + 0.01
            positions.append(tuple(heaps))
            turns_ns.append(min(round(MS * ms), left_ns))
            is_late = turns_ns[-1] == left_ns
            move(plays_like, heaps, rng)
            taken = opponents_move() if any(heaps) else 0
        load_ns = round((1 - share) * (sum(turns_ns) - game.lag_ms * MS * len(turns_ns)))
        return Play(game, MS, turns_ns, positions, "late" if is_late else None, is_late,
                    opponent_ns=waited_ms * MS, load_ns=load_ns)

    return play


class Simulation:
    """A context in which only the plays move nimbench's clock."""

    def __init__(self, setup_seconds=0.005):
        self.seconds, self.setup_seconds = 0, setup_seconds
        self.patch = mock.patch("nimbench.outside.clock.time",
                                SimpleNamespace(monotonic=lambda: self.seconds))

    def __enter__(self):
        self.patch.start()
        return self

    def __exit__(self, *_):
        self.patch.stop()

    def timer(self, players):
        def play(bot, game):
            played = players[bot](game)
            self.seconds += (played.clock_ns + played.opponent_ns) / 1e9
            self.seconds += 0.002 if bot in (FLOOR, NIMBOT) else self.setup_seconds
            return played

        return SimpleNamespace(labels=list(players), play=play, pid=0)
