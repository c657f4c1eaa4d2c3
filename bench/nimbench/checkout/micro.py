"""The bot in process: Google Benchmark for times, and callgrind for counts of instructions."""
import json
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field

from nimbench.checkout import ROOT
from nimbench.tools import CPUS, Dirs, Failure, on_cpus, run


@dataclass
class Row:
    method: str  # rows of two revisions can be compared only if this is the same
    rounds: list[list[float]] = field(default_factory=list)  # nanoseconds an item


@dataclass(frozen=True)
class Proof:
    """What `make verify` finds in whole turns of the compiled main.cpp."""
    turns: int
    least: int
    most: int
    spread: float
    position_spread: float
    clock_spread: float
    failures: list[str]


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
    dumps = dirs.scratch / "callgrind"
    run(["valgrind", "--tool=callgrind", "--toggle-collect=counted_choice",
         "--dump-after=counted_choice", "--combine-dumps=yes", f"--callgrind-out-file={dumps}",
         dirs.tool("choices")])
    totals = set(map(int, re.findall(r"^totals: (\d+)", dumps.read_text(), re.MULTILINE)))
    if not (counts := sorted(totals - {0})):  # the dump at exit is empty
        raise Failure("callgrind counted nothing")
    return counts


def prove(dirs: Dirs) -> Proof:
    done = subprocess.run([sys.executable, ROOT / "tests/verify/turns.py", "--json",
                           dirs.tool("nimbot")], stdout=subprocess.PIPE)
    if not done.stdout:
        raise Failure("the bot's turns could not be counted")
    return Proof(**json.loads(done.stdout))
