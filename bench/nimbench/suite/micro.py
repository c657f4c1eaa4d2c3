"""The bot in process: Google Benchmark for times, and callgrind for counts of instructions."""
import json
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from nimbench.outside import callgrind
from nimbench.outside.cpus import BOTS_CPU, on_cpus
from nimbench.outside.rounds import Rounds, interleave
from nimbench.outside.tools import Dirs, Failure, run


class Row(NamedTuple):
    method: str  # rows of two revisions can be compared only if this is the same
    ns: list[float]  # an item, in each round


def run_rows(program: str, seconds: float) -> dict[str, Any]:
    """Returns the results of one run of Google Benchmark by name. Each run has a new order."""
    report = json.loads(run([program, "--benchmark_format=json", f"--benchmark_min_time={seconds}",
                             "--benchmark_enable_random_interleaving=true"]))
    return {result["run_name"]: result for result in report["benchmarks"]}


def time_rows(programs: Sequence[str], rounds: int, seconds: float) -> list[dict[str, Row]]:
    """Returns the rows of each program, by name."""
    with on_cpus([BOTS_CPU]):
        runs = interleave({program: partial(run_rows, program, seconds) for program in programs},
                          Rounds(rounds))
    return [{name: Row(result.get("label", ""),
                       [1e9 / report[name]["items_per_second"] for report in reports])
             for name, result in sorted(reports[0].items())} for reports in runs.values()]


def choice_counts(dirs: Dirs) -> list[int]:
    """Returns the distinct counts of instructions for choosing a move, over many positions."""
    out_file = dirs.scratch / "callgrind"
    run([*callgrind.command(out_file, "--toggle-collect=counted_choice",
                            "--dump-after=counted_choice"), dirs.tool("choices")])
    totals = {dump.instructions for dump in callgrind.read_dumps(out_file)}
    if not (counts := sorted(totals - {0})):  # the dump at exit is empty
        raise Failure("callgrind counted nothing")
    return counts
