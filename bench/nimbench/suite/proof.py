"""Proves that the bot's work in a turn depends only on the widths of the numbers that it reads.

Exits with 1 if the proof fails, and with 2 if the turns cannot be counted.
"""
import argparse
import os
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain

from nimbench.outside.tools import Failure
from nimbench.play import nim_sum
from nimbench.suite.proof_counts import Turn, count_turns
from nimbench.suite.proof_games import BRANCHES, Dialogue, Step, all_games, as_sent

POSITION_SPREAD, CLOCK_SPREAD = 1.03, 1.15
WIDEST = "OPP REMOVE 00 00 0000 TURN 0000 0000"
ALLOCATOR = re.compile(r"alloc|memalign|operator new")


@dataclass(frozen=True)
class Proof:
    """What whole turns of the compiled main.cpp show."""
    turns: int
    least: int
    most: int
    spread: float
    position_spread: float
    clock_spread: float
    failures: list[str]


@dataclass(frozen=True)
class Sample:
    step: Step
    turn: Turn

    @property
    def widths(self) -> str:
        return re.sub(r"\d", "0", " ".join(self.step.message.split()))

    def __str__(self) -> str:
        return (f"{self.turn.instructions} instructions for {self.step.message!r} at "
                f"{' '.join(map(str, self.step.heaps))} ({self.step.branch})")


def measure(bot: str, game: Dialogue) -> list[Sample]:
    turns = count_turns([bot], as_sent(game.opening),
                        [as_sent(step.message) for step in game.steps])
    return [Sample(step, turn) for step, turn in zip(game.steps, turns)]


def spread(samples: list[Sample]) -> float:
    """Returns the most instructions over the least, of samples that are sorted by that count."""
    return samples[-1].turn.instructions / samples[0].turn.instructions


def widest_group(samples: list[Sample], key: Callable[[Sample], object]) -> list[Sample]:
    groups = defaultdict(list)
    for sample in samples:
        groups[key(sample)].append(sample)
    return max(groups.values(), key=spread)


def faults(sample: Sample) -> Iterator[tuple[str, str]]:
    turn = sample.turn
    if turn.reply.decode(errors="replace") != sample.step.reply:
        yield "a reply breaks the rules", f"{turn.reply!r}, not {sample.step.reply!r}"
    if allocators := sorted(filter(ALLOCATOR.search, turn.functions)):
        yield "a turn allocates", allocators[0]
    if [call for call in turn.system_calls if call != "clock_gettime"] != ["read", "write"]:
        yield "a turn makes another system call", " ".join(turn.system_calls)


def gaps(samples: list[Sample]) -> set[str]:
    """Returns the kinds of turn that the proof speaks of and the games did not reach."""
    wanted = {*BRANCHES, WIDEST, *(f"{count} heaps, won" for count in range(1, 11)),
              *(f"{count} heaps, lost" for count in range(2, 11)),
              *(f"TURN {'0' * width} {'0' * width}" for width in range(1, 5))}
    for sample in samples:
        heaps = list(sample.step.heaps)
        wanted -= {sample.step.branch, sample.widths, sample.widths[sample.widths.index("TURN"):],
                   f"{len(heaps)} heaps, {'won' if nim_sum(heaps) else 'lost'}"}
    return wanted


def prove(bot: str) -> Proof:
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        games = pool.map(lambda game: measure(bot, game), all_games())
        samples = sorted(chain(*games), key=lambda sample: sample.turn.instructions)
    found = {kind: f"{detail}, in {sample}" for sample in samples
             for kind, detail in faults(sample)}
    positions = widest_group(samples, lambda sample: (sample.widths, sample.step.branch))
    clocks = widest_group(samples, lambda sample: sample.widths)
    if spread(positions) > POSITION_SPREAD:
        found["a turn depends on the position"] = f"{positions[0]}, but {positions[-1]}"
    if spread(clocks) > CLOCK_SPREAD:
        found["a turn depends on the clocks"] = f"{clocks[0]}, but {clocks[-1]}"
    if missing := gaps(samples):
        found["the games lack a kind of turn"] = "; ".join(sorted(missing))
    least = min(sample.turn.instructions for sample in samples
                if "REMOVE" in sample.widths and sample.step.lowest_clock_ms >= 100)
    most = samples[-1].turn.instructions
    return Proof(len(samples), least, most, most / least, spread(positions), spread(clocks),
                 [f"{kind}: {detail}" for kind, detail in found.items()])


def in_words(proof: Proof) -> str:
    return "\n".join([
        f"{proof.turns:,} turns, at most {proof.most} instructions; at least {proof.least} after a "
        f"REMOVE with clocks of 100 ms and up",
        f"most / least, with numbers of the same widths: {proof.position_spread:.3f} across "
        f"positions, {proof.clock_spread:.3f} across the clock rule's branches", *proof.failures])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", help="the compiled main.cpp")
    try:
        proof = prove(parser.parse_args().bot)
    except (Failure, OSError) as error:
        print(f"turns: {error}", file=sys.stderr)
        return 2
    print(in_words(proof))
    return 1 if proof.failures else 0
