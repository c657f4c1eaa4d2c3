"""Google Benchmark for times, and callgrind for instruction counts."""
import json
import re
from collections import defaultdict

from nimbench.tools import Dirs, percentile, run


def times(dirs: Dirs, repetitions: int, seconds: float) -> dict[str, float]:
    """Median nanoseconds an item, over repetitions run in random order."""
    report = json.loads(run([
        dirs.tool("micro"), "--benchmark_format=json", f"--benchmark_repetitions={repetitions}",
        f"--benchmark_min_time={seconds}", "--benchmark_enable_random_interleaving=true"]))
    samples: dict[str, list[float]] = defaultdict(list)
    for result in sorted(report["benchmarks"], key=lambda result: int(result["family_index"])):
        if result["run_type"] == "iteration":
            samples[result["run_name"]].append(1e9 / result["items_per_second"])
    return {name: percentile(sorted(own), 50) for name, own in samples.items()}


def instruction_counts(dirs: Dirs) -> list[int]:
    """One for each position in which a move was chosen."""
    dumps = dirs.scratch / "callgrind"
    run(["valgrind", "--tool=callgrind", "--toggle-collect=counted_choice",
         "--dump-after=counted_choice", "--combine-dumps=yes", f"--callgrind-out-file={dumps}",
         dirs.tool("count")])
    totals = map(int, re.findall(r"^totals: (\d+)", dumps.read_text(), re.MULTILINE))
    return [total for total in totals if total > 0]  # the dump at exit is empty
