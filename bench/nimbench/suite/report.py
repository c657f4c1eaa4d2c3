"""The results of `make bench`: as tables, against the targets, and as results.json."""
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from nimbench.latency.evidence import IDLING, ONE_CPU
from nimbench.latency.overhead import Summary
from nimbench.latency.report import load_table, overhead_tables, worst_table
from nimbench.play import FLOOR, GAME_NS, NIMBOT
from nimbench.stats import Estimate, exactly, ratio
from nimbench.suite.builds import NO_LIBC, STATIC_NIMBOTS
from nimbench.suite.proof import Proof
from nimbench.suite.targets import Target
from nimbench.worst import Worst
from nimbench.worst_report import worst_fields

ARENA, BARE_LOOP = "arena", "bare loop"
MOST_CLOCK_NS = GAME_NS // 20  # for nimbot, in any game without a load

Times = Mapping[str, Sequence[float]]  # by contender, its nanoseconds in each round


@dataclass(frozen=True)
class Results:
    """What a missing tool would have measured is empty."""
    machine: str
    worst: Mapping[str, Worst]
    field: Summary
    duel: Summary
    loaded: Summary
    spawn_to_ok: Times
    arena_game: Times
    in_process: Times
    choice_counts: list[int]
    proof: Proof | None


def medians(times: Times) -> dict[str, float]:
    return {name: median(ns) for name, ns in times.items()}


def quotient(times: Times, above: str, below: str) -> Estimate | None:
    return ratio(times[above], times[below], median) if times else None


def tables(results: Results) -> list[str]:
    return [worst_table(results.worst), overhead_tables(results.field), load_table(results.loaded)]


def gates(results: Results) -> list[Target]:
    """The targets that fail even a plain `make bench`. Times under load are not among them."""
    worst = results.worst[NIMBOT]
    unloaded = [bots[NIMBOT] for bots in [*results.field.values(), *results.duel.values()]]
    most_ns = max(worst.costliest.clock_ns, *(each.ns.get("most clock", 0) for each in unloaded))
    timed = [*unloaded, *(bots[NIMBOT] for bots in results.loaded.values())]
    forfeits = len(worst.forfeits) + sum(each.forfeit is not None for each in timed)
    return [Target("most clock in any game", exactly(100 * most_ns / GAME_NS), "≤",
                   100 * MOST_CLOCK_NS / GAME_NS, "%"),
            Target("forfeits, in the search and under load", exactly(forfeits), "≤", 0, "")]


def pipe_targets(results: Results) -> list[Target]:
    def turn(name: str, judge: str, measure: str, bound: float) -> Target:
        bots = results.duel.get(judge)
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


def targets(results: Results) -> list[Target]:
    def speed(name: str) -> Estimate | None:
        return quotient(results.in_process, f"textbook/{name}", name)

    return gates(results) + count_targets(results) + pipe_targets(results) + [
        Target("choosing a move, speed over the textbook loop", speed("choose/shuffled"), "≥", 1),
        Target("whole turn, speed over an iostream bot", speed("whole_turn"), "≥", 1),
        Target("arena's games a second ÷ a bare loop's",
               quotient(results.arena_game, BARE_LOOP, ARENA), "≥", 0.7),
    ]


def fields(results: Results, verdicts: list[Target]) -> dict[str, object]:
    return {
        "machine": results.machine,
        "targets": [vars(target) | {"verdict": target.verdict} for target in verdicts],
        "worst": {bot: worst_fields(worst) for bot, worst in results.worst.items()},
        "turns": results.field,
        "turns_beside_the_floor": results.duel,
        "under_load": results.loaded,
        "spawn_to_ok": medians(results.spawn_to_ok),
        "games_a_second": {name: 1e9 / ns for name, ns in medians(results.arena_game).items()},
        "in_process": medians(results.in_process),
        "instructions": results.choice_counts,
        "proof": results.proof,
    }
