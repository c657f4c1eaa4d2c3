"""The results of `make bench`: as tables, against the targets, and as results.json."""
from collections.abc import Mapping
from dataclasses import dataclass, field

from nimbench import stats
from nimbench.latency.overhead import IDLING, MEASURES, ONE_CPU, Judge, Summary
from nimbench.latency.report import load_table, overhead_tables, worst_table
from nimbench.play import FLOOR, GAME_NS, NIMBOT
from nimbench.stats import Estimate, Rounds, exactly
from nimbench.suite.builds import NO_LIBC, STATIC_NIMBOTS
from nimbench.suite.proof import Proof
from nimbench.suite.targets import Target
from nimbench.text import duration, render, times
from nimbench.worst import Worst
from nimbench.worst_report import worst_fields

ARENA, BARE_LOOP = "arena", "bare loop"


@dataclass(frozen=True)
class Usage:
    """What this program and its timer hold, between two stages."""
    own_kib: int
    timer_kib: int
    descriptors: int
    children: int


@dataclass
class Results:
    """Times are in nanoseconds. What a missing tool would have measured stays empty."""
    machine: str
    contenders: list[str]
    in_process: dict[str, Rounds] = field(default_factory=dict)
    choice_counts: list[int] = field(default_factory=list)
    proof: Proof | None = None
    worst: dict[str, Worst] = field(default_factory=dict)
    unloaded: Summary = field(default_factory=dict)
    loaded: Summary = field(default_factory=dict)
    spawn_to_ok: dict[str, Rounds] = field(default_factory=dict)
    whole_run: dict[str, Rounds] = field(default_factory=dict)
    arena_game: dict[str, Rounds] = field(default_factory=dict)
    usage: list[Usage] = field(default_factory=list)
    starts: int = 0


def medians(measured: Mapping[str, Rounds]) -> dict[str, float]:
    return {name: stats.median(rounds) for name, rounds in measured.items()}


def ratios_to_floor(measured: Mapping[str, Rounds]) -> dict[str, Estimate]:
    return {name: stats.ratio(rounds, measured[FLOOR]) for name, rounds in measured.items()
            if name != FLOOR}


def tables(results: Results) -> list[str]:
    ratios, whole = ratios_to_floor(results.spawn_to_ok), medians(results.whole_run)
    startup = render([["Bot", "Spawn to OK", "Ratio to the floor", "Whole run"]] + [
        [name, duration(ns), times(ratios[name]) if name in ratios else "",
         duration(whole[name]) if name in whole else ""]
        for name, ns in medians(results.spawn_to_ok).items()])
    return [worst_table(results.worst), overhead_tables(results.unloaded),
            load_table(results.loaded), startup]


def gates(results: Results) -> list[Target]:
    """The targets that fail even a plain `make bench`. Times under load are not among them."""
    most_ns = max(bots[NIMBOT].ns["most clock"] for bots in results.unloaded.values())
    percent = 100 * max(most_ns, results.worst[NIMBOT].costliest.clock_ns) / GAME_NS
    forfeits = sum(bots[NIMBOT].forfeit is not None for bots in results.loaded.values())
    return [Target("most clock in any game", exactly(percent), "≤", 5, "%"),
            Target("forfeits under load", exactly(forfeits), "≤", 0, ""),
            Target("forfeits over the spread of starts",
                   exactly(len(results.worst[NIMBOT].forfeits)), "≤", 0, "")]


def pipe_targets(results: Results) -> list[Target]:
    def turn(name: str, judge: Judge, measure: str, bound: float) -> Target:
        bots = results.unloaded.get(judge.name)
        return Target(name, bots[NIMBOT].ratio_to_floor[measure] if bots else None, "≤", bound)

    spawn = results.spawn_to_ok
    fastest_static = min((spawn[name] for name in STATIC_NIMBOTS), key=stats.median)
    return [
        turn("turn p50, to the floor", ONE_CPU, "p50", 1.04),
        turn("turn p99, to the floor", ONE_CPU, "p99", 1.15),
        turn("first turn p50, to the floor", ONE_CPU, "first turn p50", 1.08),
        turn("median turn ÷ floor, idling judge", IDLING, "p50", 1.04),
        turn("median first turn ÷ floor, idling judge", IDLING, "first turn p50", 1.08),
        Target("spawn to OK, to the floor compiled alike",
               stats.ratio(spawn[NIMBOT], spawn[FLOOR]), "≤", 1.05),
        Target("spawn to OK, fastest static build to no libc",
               stats.ratio(fastest_static, spawn[NO_LIBC]), "≤", 1.30),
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
    def speed(name: str) -> Estimate:
        return stats.ratio(results.in_process[f"textbook/{name}"], results.in_process[name])

    games, first, last = results.arena_game, results.usage[0], results.usage[-1]
    leaked = max(last.descriptors - first.descriptors, 0) + max(last.children - first.children, 0)
    return gates(results) + count_targets(results) + pipe_targets(results) + [
        Target("choosing a move, speed to the textbook loop", speed("choose/shuffled"), "≥", 1),
        Target("whole turn, speed to the iostream peer", speed("whole_turn"), "≥", 1),
        Target("arena's games a second ÷ a bare loop's",
               stats.ratio(games[BARE_LOOP], games[ARENA]) if games else None, "≥", 0.7),
        Target("descriptors and children that this run leaked", exactly(leaked), "≤", 0, ""),
        Target("growth of its timer's memory", exactly(last.timer_kib - first.timer_kib), "≤", 1024,
               " KiB"),
    ]


def fields(results: Results, verdicts: list[Target]) -> dict[str, object]:
    """Programs read these names, so none may change."""
    judges = results.unloaded.items()
    return {
        "machine": results.machine,
        "contenders": results.contenders,
        "in_process": medians(results.in_process),
        "instructions": results.choice_counts,
        "turns_played": {judge: {bot: own.turns for bot, own in bots.items()}
                         for judge, bots in judges},
        "turns": {judge: {measure: {bot: own.ns[measure] for bot, own in bots.items()
                                    if measure in own.ns} for measure in MEASURES}
                  for judge, bots in judges},
        "spawn_to_ok": medians(results.spawn_to_ok),
        "whole_run": medians(results.whole_run),
        "games_a_second": {name: 1e9 / ns for name, ns in medians(results.arena_game).items()},
        "targets": [target.fields() for target in verdicts],
        "ratios_to_floor": {
            "turns": {judge: {bot: own.ratio_to_floor for bot, own in bots.items() if bot != FLOOR}
                      for judge, bots in judges},
            "spawn_to_ok": ratios_to_floor(results.spawn_to_ok),
            "whole_run": ratios_to_floor(results.whole_run)},
        "worst": {bot: worst_fields(own) for bot, own in results.worst.items()},
        "under_load": results.loaded,
        "proof": results.proof,
        "usage": results.usage,
        "process_starts": results.starts,
    }
