"""The body of `make bench`, which builds its tools first. BOTS names more bots to measure."""
import argparse
import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from nimbench import bots, chart, in_process, report, startup
from nimbench.bots import Bots, Samples
from nimbench.report import ONE_CPU, Results, Row
from nimbench.table import render_targets
from nimbench.tools import (ROOT, Failure, Dirs, allowed_cpus, hyperfine, machine, main_of,
                            on_cpus, percentile, say)


@dataclass(frozen=True)
class Effort:
    games: int
    repetitions: int
    seconds: float
    arena_games: int


# 2,100 games have over 100,000 turns besides the first ones.
FULL = Effort(games=2100, repetitions=9, seconds=0.06, arena_games=500)
SMOKE = Effort(games=2, repetitions=1, seconds=0.001, arena_games=2)


@contextmanager
def other_cpu_busy() -> Iterator[None]:
    # It ends by itself if this script is killed.
    spin = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**6))"
    with subprocess.Popen([sys.executable, "-c", spin]) as spinner:
        try:
            os.sched_setaffinity(spinner.pid, allowed_cpus()[1:2])
            yield
        finally:
            spinner.kill()


def play_everywhere(dirs: Dirs, contenders: Bots, games: int) -> dict[str, dict[str, Samples]]:
    with on_cpus(1):
        played = {ONE_CPU: bots.play(dirs, contenders, "50 50", games)}
    if len(allowed_cpus()) < 2:
        say("note: the runs on two CPUs are skipped, since there is only one")
        return played
    with on_cpus(2):
        played["two CPUs"] = bots.play(dirs, contenders, "50 50", games)
        with other_cpu_busy():
            played["other CPU busy"] = bots.play(dirs, contenders, "50 50", games)
    return played


def summarise(played: dict[str, Samples]) -> dict[str, Row]:
    for name, own in played.items():
        if own.forfeit and name in ("floor", "nimbot"):
            raise Failure(f"{name} forfeited a game: {own.forfeit}")
        if own.forfeit:
            say(f"note: {name} forfeited a game, and played no more: {own.forfeit}")

    def row(times: dict[str, list[int]], percent: float) -> Row:
        return {name: percentile(own, percent) for name, own in times.items() if own}

    later = {name: own.later_turns for name, own in played.items()}
    return {
        "p50": row(later, 50), "p99": row(later, 99), "p99.9": row(later, 99.9),
        "max": row(later, 100),
        "first turn p50": row({name: own.first_turns for name, own in played.items()}, 50),
        "most clock": row({name: own.clocks for name, own in played.items() if own.startups}, 100),
    }


def games_a_second(dirs: Dirs, bot: str, effort: Effort) -> dict[str, float]:
    games = str(effort.arena_games)
    loops = {
        "arena": [str(dirs.build / "nimarena"), "match", bot, bot, "--games", games, "--seed", "1",
                  "--jobs", "1"],
        "bare loop": [dirs.tool("relay"), bot, games],
    }
    seconds = hyperfine(dirs, list(loops.values()), effort.repetitions, runs=1)
    return {name: effort.arena_games / time for name, time in zip(loops, seconds)}


def measure(dirs: Dirs, contenders: Bots, effort: Effort, picture: Path) -> Results:
    say("1 of 3: in process")
    with on_cpus(1):
        micro = in_process.times(dirs, effort.repetitions, effort.seconds)
    instructions = sorted(set(in_process.instruction_counts(dirs)))
    if not instructions:
        raise Failure("callgrind counted nothing")

    say("2 of 3: over pipes")
    played = play_everywhere(dirs, contenders, effort.games)
    turns = {placement: summarise(own) for placement, own in played.items()}
    chart.draw(dirs, {name: own.later_turns for name, own in played[ONE_CPU].items()
                      if own.later_turns}, picture)
    games = games_a_second(dirs, contenders["nimbot"][0], effort)

    say("3 of 3: start-up")
    builds = contenders | bots.static_builds(dirs)
    with on_cpus(1):
        ready, _ = startup.spawn_to_ok(dirs, builds, effort.games)
        whole = startup.whole_runs(dirs, {name: builds[name] for name in ready}, effort.repetitions)
    counts = {placement: {name: len(own.first_turns) + len(own.later_turns)
                          for name, own in samples.items()}
              for placement, samples in played.items()}
    return Results(machine(), list(contenders), micro, instructions, counts, turns, ready, whole,
                   games)


def users_bots() -> list[str]:
    try:
        return shlex.split(os.environ.get("BOTS", ""))
    except ValueError as error:
        raise Failure(f"BOTS: {error}") from error


def bench(dirs: Dirs, check: bool, smoke: bool) -> int:
    contenders = bots.judged(dirs) | bots.peers(dirs)
    contenders |= bots.resolve(dirs, users_bots(), contenders)
    folder = dirs.scratch if smoke else dirs.build / "bench"
    picture, data = folder / "latency.png", folder / "results.json"
    results = measure(dirs, contenders, SMOKE if smoke else FULL, picture)

    targets = report.targets(results)
    verdicts = [asdict(target) | {"met": target.met} for target in targets]
    data.write_text(json.dumps(asdict(results) | {"targets": verdicts}, indent=1) + "\n")
    print(results.machine, report.table(results), render_targets(targets), sep="\n\n")
    if smoke:
        return 0
    print(f"\nWritten: {os.path.relpath(data)} and {os.path.relpath(picture)}")
    return 0 if all(t.met for t in (targets if check else [report.clock_target(results)])) else 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail on any missed target")
    parser.add_argument("--smoke", action="store_true", help="only show that everything runs")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    options = parser.parse_args()
    main_of("bench", options.build, lambda dirs: bench(dirs, options.check, options.smoke))
