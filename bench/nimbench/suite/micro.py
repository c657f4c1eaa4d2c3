"""The bot in process: Google Benchmark for times, and callgrind for counts of instructions."""
import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from nimbench.outside import callgrind
from nimbench.outside.cpus import CPUS, on_cpus
from nimbench.outside.tools import Dirs, Failure, run


@dataclass
class Row:
    method: str  # rows of two revisions can be compared only if this is the same
    rounds: list[list[float]] = field(default_factory=list)  # nanoseconds an item


def time_rows(programs: Sequence[str], rounds: int, seconds: float) -> list[dict[str, Row]]:
    """For each program. A round is one run of each, with its rows in a new order."""
    tables: list[dict[str, Row]] = [{} for _ in programs]
    with on_cpus(CPUS[:1]):
        for program, table in list(zip(programs, tables)) * rounds:
            report = json.loads(run([program, "--benchmark_format=json",
                                     f"--benchmark_min_time={seconds}",
                                     "--benchmark_enable_random_interleaving=true"]))
            for result in sorted(report["benchmarks"], key=lambda own: int(own["family_index"])):
                row = table.setdefault(result["run_name"], Row(result.get("label", "")))
                row.rounds.append([1e9 / result["items_per_second"]])
    return tables


def choice_counts(dirs: Dirs) -> list[int]:
    """The distinct counts of instructions, over many positions, for choosing a move."""
    out_file = dirs.scratch / "callgrind"
    run([*callgrind.command(out_file, "--toggle-collect=counted_choice",
                            "--dump-after=counted_choice"), dirs.tool("choices")])
    totals = {dump.instructions for dump in callgrind.read_dumps(out_file)}
    if not (counts := sorted(totals - {0})):  # the dump at exit is empty
        raise Failure("callgrind counted nothing")
    return counts
