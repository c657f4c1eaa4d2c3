"""The body of `make bench-solve`: nimsolve beside the usual solutions, as whole processes."""
import random
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from typing import NoReturn

from nimbench import stats
from nimbench.outside import hyperfine, procfs
from nimbench.outside.cpus import BOTS_CPU, machine, on_cpus
from nimbench.outside.tools import Command, Dirs, Failure, run_main, run
from nimbench.suite import ROOT, parser_for
from nimbench.suite.targets import Target, targets_in_words, targets_table
from nimbench.text import duration, paragraph, render, times

TIME_LIMIT_SECONDS = 600


@dataclass(frozen=True)
class Bench:
    dirs: Dirs
    shrink: int  # divides the size of every input
    rounds: int

    def write(self, name: str, cases: list[str]) -> Path:
        path = self.dirs.scratch / name
        path.write_text("\n".join([str(len(cases)), *cases, ""]))
        return path

    @cache
    def coin_cases(self, count: int, start: int) -> Path:
        """Returns a file of cases: P and K within the judge's limits, S just below `start`."""
        pick = random.Random(1).randint
        return self.write(f"coin-{count}-{start}", [
            f"{pick(2, 10)} {pick(3, 7)} {start - pick(0, 999)}"
            for _ in range(max(count // self.shrink, 1))])

    @cache
    def pebbles_cases(self, cases: int, count: int, largest: int) -> Path:
        rng, count = random.Random(1), max(count // self.shrink, 1)
        return self.write(f"pebbles-{count}-{largest}", [
            f"{count}\n" + " ".join(map(str, sorted(rng.choices(range(largest + 1), k=count))))
            for _ in range(cases)])

    def with_stdin(self, command: Command, path: Path) -> Command:
        return hyperfine.with_stdin(self.dirs, command, path, TIME_LIMIT_SECONDS)

    def race(self, ours: Command, theirs: Command, path: Path, runs: int) -> list[list[float]]:
        commands = [self.with_stdin(ours, path), self.with_stdin(theirs, path)]
        if run(commands[0]) != run(commands[1]):
            raise Failure(f"nimsolve and {theirs[-1]} disagree")
        return hyperfine.time_commands(self.dirs, commands, self.rounds, runs)


def peak_kib(command: Command, path: Path) -> int:
    """Returns the command's peak memory, read while it waits for the end of its input.

    getrusage would count this script too.
    """
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.stdin
        with path.open("rb") as file:
            shutil.copyfileobj(file, process.stdin)
        process.stdin.flush()
        while "\tR (" in procfs.read(process.pid, "status"):
            time.sleep(0.01)
        return procfs.peak_kib(process.pid)


def typical(ns: list[float]) -> str:
    return duration(median(ns))


def against_baselines(bench: Bench, coin: Command, pebbles: Command) -> list[Target]:
    table, scanf = [bench.dirs.tool("coin_table")], [bench.dirs.tool("pebbles_scanf")]
    python = [sys.executable, str(ROOT / "bench/peers/pebbles.py")]
    rows, targets = [["Input", "Baseline", "Its time", "nimsolve", "Speed"]], []
    for label, ours, baseline, theirs, path, runs, bound in [
        ("Coin Move, 100 cases, S near 10^6", coin, "table in C", table,
         bench.coin_cases(100, 10**6), 1, 300),
        ("Pebbles, 10 cases of 1,000 piles", pebbles, "Python", python,
         bench.pebbles_cases(10, 1000, 19), 10, 10),
        ("Pebbles, 10^7 piles up to 10^4", pebbles, "scanf", scanf,
         bench.pebbles_cases(1, 10**7, 10**4), 1, 3),
        ("Pebbles, 10^7 piles up to 10^18", pebbles, "scanf", scanf,
         bench.pebbles_cases(1, 10**7, 10**18), 1, 3),
    ]:
        own, other = bench.race(ours, theirs, path, runs)
        speed = stats.ratio(other, own, median)
        rows.append([label, baseline, typical(other), typical(own), times(speed)])
        targets.append(Target(f"{label}: speed over {baseline}", speed, "≥", bound))
    print(render(rows), end="\n\n")
    return targets


def growth(bench: Bench, coin: Command, pebbles: Command) -> list[Target]:
    rows, targets = [["Growth", "Time", "Ratio", "Peak memory"]], []
    for label, command, paths, bound in [
        ("Pebbles, 10^6 to 10^7 piles", pebbles,
         [bench.pebbles_cases(1, count, 10**18) for count in (10**6, 10**7)], 12),
        ("Coin Move, 10^4 to 10^5 cases", coin,
         [bench.coin_cases(count, 10**6) for count in (10**4, 10**5)], 12),
        ("Coin Move, S from 10^6 to 10^18", coin,
         [bench.coin_cases(10**5, start) for start in (10**6, 10**18)], 1.5),
    ]:
        commands = [bench.with_stdin(command, path) for path in paths]
        small, large = hyperfine.time_commands(bench.dirs, commands, bench.rounds)
        before, after = (peak_kib(command, path) for path in paths)
        ratio = stats.ratio(large, small, median)
        rows.append([label, f"{typical(small)} to {typical(large)}", times(ratio),
                     f"{before} to {after} KiB"])
        targets += [Target(f"{label}: time", ratio, "≤", bound),
                    Target(f"{label}: memory", stats.exactly(after / before), "≤", 1.25)]
    print(render(rows), end="\n\n")
    return targets


def bench_solve(dirs: Dirs, smoke: bool) -> int:
    bench = Bench(dirs, shrink=1000, rounds=1) if smoke else Bench(dirs, shrink=1, rounds=9)
    coin, pebbles = ([str(dirs.tools.parent / "nimsolve"), game]
                     for game in ("coin-move", "pebbles"))
    print(machine(), end="\n\n")
    with on_cpus([BOTS_CPU]):
        targets = against_baselines(bench, coin, pebbles) + growth(bench, coin, pebbles)
    print(targets_table(targets), paragraph(targets_in_words(targets)), sep="\n\n")
    return 1 if not smoke and any(target.is_missed for target in targets) else 0


def main() -> NoReturn:
    parser = parser_for(__doc__)
    parser.add_argument("--smoke", action="store_true", help="only show that everything runs")
    options = parser.parse_args()
    run_main("bench-solve", options.build / "bench", lambda dirs: bench_solve(dirs, options.smoke))
