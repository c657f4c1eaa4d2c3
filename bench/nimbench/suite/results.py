"""The results of `make bench` as plain data, and the targets that they are held to."""
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from nimbench.latency.evidence import IDLING, ONE_CPU
from nimbench.latency.overhead import Summary
from nimbench.latency.verdict import Verdict
from nimbench.play import FLOOR, GAME_NS, NIMBOT, Play
from nimbench.stats import Estimate, exactly, ratio
from nimbench.suite.builds import NO_LIBC, STATIC_NIMBOTS
from nimbench.suite.proof import Proof
from nimbench.suite.targets import Target

ARENA, BARE_LOOP = "arena", "bare loop"
MOST_CLOCK_NS = GAME_NS // 20  # for nimbot in any game without a load: safe on a far slower judge

Times = Mapping[str, Sequence[float]]  # by contender, its nanoseconds in each round


@dataclass(frozen=True)
class Stamp:
    """What was measured, when, and on what."""
    version: str
    commit: str | None  # None outside a git checkout
    date: str
    processor: str
    compiler: str


@dataclass(frozen=True)
class Results:
    """What a missing tool would have measured is empty."""
    stamp: Stamp
    users: Mapping[str, str]  # the command line of each bot in BOTS, by its label
    verdicts: Mapping[str, Verdict]  # of those bots, and then of nimbot
    turns: Summary  # of all the bots, in the same rounds
    beside_the_floor: Summary  # of nimbot and the floor alone, in many more rounds
    loaded: Summary
    nimbot_under_load: Sequence[Play]
    spawn_to_ok: Times
    arena_game: Times
    in_process: Times
    choice_counts: list[int]
    proof: Proof | None


def quotient(times: Times, above: str, below: str) -> Estimate | None:
    return ratio(times[above], times[below], median) if times else None


def safety_targets(results: Results) -> list[Target]:
    """Returns the targets that matter on the judge, and so fail even a plain `make bench`."""
    worst = results.verdicts[NIMBOT].worst
    return [Target("most clock in any game", exactly(100 * worst.costliest.clock_ns / GAME_NS), "≤",
                   100 * MOST_CLOCK_NS / GAME_NS, "%"),
            Target("forfeits, in the search and under load", exactly(len(worst.forfeits)), "≤", 0,
                   "")]


# The bounds below are choices. Each lies a little above what nimbot measures, so that it catches a
# regression and not noise.
def pipe_targets(results: Results) -> list[Target]:
    def turn(name: str, judge: str, measure: str, bound: float) -> Target:
        bots = results.beside_the_floor.get(judge)
        return Target(name, bots[NIMBOT].ratio_to_floor.get(measure) if bots else None, "≤", bound)

    spawn = results.spawn_to_ok
    fastest_static = min(STATIC_NIMBOTS, key=lambda name: median(spawn[name]))
    return [
        turn("median turn ÷ floor", ONE_CPU, "p50", 1.04),
        turn("median turn ÷ floor, idling judge", IDLING, "p50", 1.04),
        turn("median first turn ÷ floor", ONE_CPU, "first turn p50", 1.08),
        turn("median first turn ÷ floor, idling judge", IDLING, "first turn p50", 1.08),
        turn("99th percentile of turns ÷ floor", ONE_CPU, "p99", 1.15),
        Target("spawn to OK ÷ floor", quotient(spawn, NIMBOT, FLOOR), "≤", 1.05),
        Target("spawn to OK, fastest static build ÷ no libc",
               quotient(spawn, fastest_static, NO_LIBC), "≤", 1.30),
    ]


def count_targets(results: Results) -> list[Target]:
    proof, counts = results.proof, results.choice_counts
    most, spread, failures = (map(exactly, (proof.most, proof.spread, len(proof.failures)))
                              if proof else (None, None, None))
    return [
        Target("most instructions in a turn", most, "≤", 1000, ""),
        Target("most ÷ least instructions in a turn", spread, "≤", 1.15),
        Target("failures of the proof", failures, "≤", 0, ""),
        Target("distinct instruction counts in choosing a move",
               exactly(len(counts)) if counts else None, "≤", 1, ""),
    ]


def all_targets(results: Results) -> list[Target]:
    def speed(name: str) -> Estimate | None:
        return quotient(results.in_process, f"textbook/{name}", name)

    return safety_targets(results) + count_targets(results) + pipe_targets(results) + [
        Target("choosing a move, speed over the textbook loop", speed("choose/shuffled"), "≥", 1),
        Target("whole turn, speed over an iostream bot", speed("whole_turn"), "≥", 1),
        Target("arena's games a second ÷ a bare loop's",
               quotient(results.arena_game, BARE_LOOP, ARENA), "≥", 0.7),
    ]
