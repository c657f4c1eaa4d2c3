"""Seeded games that take the bot through every kind of turn.

The bot's rules are written again here, so that each turn is known to be of the kind it is called.
"""
import random
import re
from dataclasses import dataclass

from nimbench.play import nim_sum
from nimbench.search.fixed import draw_full
from nimbench.suite import ROOT

BRANCHES = ("free turns", "opponent runs out first", "affordable", "won, short of time", "fitted")
PROTOCOL = dict(re.findall(r'^#define (\w+) +"?((?<=")[^"]*|\d+)',
                           (ROOT / "src/common/protocol.h").read_text(), re.MULTILINE))


@dataclass(frozen=True)
class Clocks:
    start_ms: int
    my_charge_ms: int
    their_charge_ms: int


CLOCKS = (Clocks(1000, 0, 0), Clocks(1000, 1, 0), Clocks(1000, 40, 0), Clocks(1000, 40, 45),
          Clocks(130, 5, 4), Clocks(20, 1, 1))


@dataclass(frozen=True)
class Step:
    message: str
    reply: str
    heaps: tuple[int, ...]
    branch: str
    lowest_clock_ms: int


@dataclass(frozen=True)
class Dialogue:
    opening: str
    steps: list[Step]


def as_sent(message: str) -> bytes:
    """Returns the message in the words of protocol.h, which a user may have corrected."""
    def turn(clocks: re.Match[str]) -> str:
        places = {int(PROTOCOL["TURN_FIELD_MY_TIME"]): clocks[1],
                  int(PROTOCOL["TURN_FIELD_OPPONENT_TIME"]): clocks[2]}
        return " ".join(["TURN", *(places.get(i, "0") for i in range(max(places) + 1))])

    def word(name: re.Match[str]) -> str:
        return str(PROTOCOL.get(f"WORD_{name[0]}") or PROTOCOL[f"WORD_OPP_{name[0]}"])

    return re.sub(r"[A-Z]+", word, re.sub(r"TURN (\d+) (\d+)", turn, message)).encode()


def best_move(heaps: list[int]) -> tuple[int, int]:
    if nim_sum(heaps):
        takes = [size - (size ^ nim_sum(heaps)) for size in heaps]
        return takes.index(max(takes)), max(takes)
    lowest_bits = [size & -size or 128 for size in heaps]
    return lowest_bits.index(min(lowest_bits)), 1


def bot_move(heaps: list[int], mine: list[int], theirs: list[int]) -> tuple[str, tuple[int, int]]:
    """Returns the branch of the clock rule and the move, from each clock's readings so far."""
    charges = [before - after for before, after in zip(mine, mine[1:])]
    cost = min(charges[-7:]) if len(charges) >= 7 else 0
    if cost == 0:
        return "free turns", best_move(heaps)
    if mine[-1] * (theirs[0] - theirs[-1]) > theirs[-1] * len(charges) * cost:
        return "opponent runs out first", best_move(heaps)
    too_many = sum(heaps) // 2 - (mine[-1] - 1) // cost
    if too_many <= 0:
        return "affordable", best_move(heaps)
    if nim_sum(heaps):
        return "won, short of time", best_move(heaps)
    return "fitted", (heaps.index(max(heaps)), min(max(heaps), too_many + 1))


def opponent_move(heaps: list[int], rng: random.Random) -> tuple[int, int]:
    if rng.random() > 0.04:
        return best_move(heaps)
    heap = rng.choice([heap for heap, size in enumerate(heaps) if size])
    return heap, rng.randint(1, heaps[heap])


def play(heaps: list[int], second: bool, clocks: Clocks, rng: random.Random) -> Dialogue:
    game = Dialogue(f"{len(heaps)}\n{' '.join(map(str, heaps))}\n"
                    f"READY {'SECOND' if second else 'FIRST'}\n", [])
    mine, theirs = [clocks.start_ms], [clocks.start_ms]
    while sum(heaps) and min(mine[-1], theirs[-1]) > 0:
        told = ""
        if game.steps and rng.random() < 0.02:
            told = f"OPP\nPASS {theirs[-1]}\n"
        elif game.steps or second:
            heap, take = opponent_move(heaps, rng)
            if take == sum(heaps):
                break
            heaps[heap] -= take
            told = f"OPP\nREMOVE {heap + 1} {take} {theirs[-1]}\n"
        branch, (heap, take) = bot_move(heaps, mine, theirs)
        game.steps.append(Step(f"{told}TURN {mine[-1]} {theirs[-1]}\n",
                               f"{PROTOCOL['REPLY_MOVE']}{heap + 1} {take}\n", tuple(heaps),
                               branch, min(mine[-1], theirs[-1])))
        heaps[heap] -= take
        mine.append(mine[-1] - clocks.my_charge_ms)
        theirs.append(theirs[-1] - clocks.their_charge_ms)
    return game


def all_games() -> list[Dialogue]:
    rng = random.Random(1)
    games = [play(list(draw_full(count, count > 1 and rng.random() < 0.6, rng)),
                  (count + i) % 2 == 1, clocks, rng)
             for count in range(1, 11) for i, clocks in enumerate(CLOCKS)]
    # The opponent's winning move, 90 from heap 10, has the widest numbers.
    widest = play([1] * 9 + [91], True, CLOCKS[0], rng)
    return [game for game in (*games, widest) if game.steps]
