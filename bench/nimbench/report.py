"""The results of `make bench`, as a table and against the targets."""
from dataclasses import dataclass

from nimbench.table import Target, duration, render, times

GAME_NS = 1e9
ONE_CPU = "one CPU"
STATIC_LIBCS = ("static glibc", "static musl")

# Nanoseconds, by contender.
Row = dict[str, float]


@dataclass
class Results:
    machine: str
    contenders: list[str]
    in_process: Row
    instructions: list[int]  # the distinct counts
    turns_played: dict[str, dict[str, int]]  # by placement
    turns: dict[str, dict[str, Row]]  # by placement, then by measure
    spawn_to_ok: Row
    whole_run: Row
    games_a_second: dict[str, float]


def timed_row(label: str, row: Row, names: list[str]) -> list[str]:
    def cell(name: str) -> str:
        if name not in row:
            return ""
        if label.endswith("most clock"):
            return f"{row[name] / GAME_NS:.2%}"
        compared = name != "floor" and "floor" in row
        return duration(row[name]) + (f" {times(row[name] / row['floor'])}" if compared else "")
    return [label, *map(cell, names)]


def startup_rows(label: str, row: Row) -> dict[str, Row]:
    rows = {label: row}
    for build in (*STATIC_LIBCS, "no libc"):
        rows[f"{label}, {build}"] = {name: row[f"{name}, {build}"] for name in ("floor", "nimbot")
                                     if f"{name}, {build}" in row}
    return rows


def table(results: Results) -> str:
    rows: dict[str, Row] = {}
    for placement, measures in results.turns.items():
        rows |= {f"{placement}: {measure}": row for measure, row in measures.items()}
    rows |= startup_rows("spawn to OK", results.spawn_to_ok)
    rows |= startup_rows("hyperfine", results.whole_run)
    for name, ns in results.in_process.items():
        own = name.removeprefix("textbook/")
        rows.setdefault(f"in process: {own}", {})["nimbot" if own == name else "C++"] = ns
    names = results.contenders
    return render([["Measure", *names], *(timed_row(*item, names) for item in rows.items())])


def clock_target(results: Results) -> Target:
    most = max(measures["most clock"]["nimbot"] for measures in results.turns.values())
    return Target("most clock in any game", 100 * most / GAME_NS, "≤", 5, "%")


def targets(results: Results) -> list[Target]:
    def to_floor(row: Row) -> float:
        return row["nimbot"] / row["floor"]

    def speed_up(name: str) -> float:
        return results.in_process[f"textbook/{name}"] / results.in_process[name]

    turns, spawn, games = results.turns[ONE_CPU], results.spawn_to_ok, results.games_a_second
    fastest_static = min(spawn[f"nimbot, {libc}"] for libc in STATIC_LIBCS)
    counts = ", ".join(map(str, results.instructions))
    return [
        clock_target(results),
        Target("median turn, as a ratio to the floor", to_floor(turns["p50"]), "≤", 1.05),
        Target("turn p99, as a ratio to the floor", to_floor(turns["p99"]), "≤", 1.15),
        Target("median first turn, as a ratio to the floor",
               to_floor(turns["first turn p50"]), "≤", 1.15),
        Target("spawn to OK, as a ratio to the floor compiled alike", to_floor(spawn), "≤", 1.10),
        Target("spawn to OK, fastest static build to no libc",
               fastest_static / spawn["floor, no libc"], "≤", 1.30),
        Target("choosing a move, speed to the textbook loop", speed_up("choose/shuffled"),
               "≥", 1.5),
        Target(f"choosing a move, distinct instruction counts ({counts})",
               len(results.instructions), "≤", 1, ""),
        Target("whole turn, speed to the iostream peer", speed_up("whole_turn"), "≥", 5),
        Target(f"arena's games a second ({games['arena']:.0f}) to a bare loop's "
               f"({games['bare loop']:.0f})", games["arena"] / games["bare loop"], "≥", 0.7),
    ]
