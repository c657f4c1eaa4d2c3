"""Compares the start-up of bots side by side, and says where the time goes.

A BOT is what nimarena takes: a command line, a .cpp file or a .py file. Yours stand beside nimbot
and the floor. With none, nimbot's dynamic and static builds are compared.
"""
import argparse
import os
import subprocess
from pathlib import Path

from nimbench import bots, startup
from nimbench.table import duration, render, times
from nimbench.tools import ROOT, Command, Failure, Dirs, main_of, on_cpus, percentile, say

LEGEND = """\
Spawn to OK: median under the arena's referee, on one CPU, with the ratio to the floor.
Whole run: median by hyperfine, from start to exit on FINISH, with one small exec in front.
Loader: glibc's own count of cycles (median) and of symbol look-ups; a static build has none.
The last four columns count up to OK."""


def build_tools(build: Path) -> None:
    make = ["make", "-s", "-C", str(ROOT), f"BUILD={os.path.relpath(build, ROOT)}", "startup-tools"]
    if subprocess.run(make).returncode != 0:
        raise Failure("cannot build the measuring tools")


def breakdown(dirs: Dirs, command: Command) -> list[str]:
    loads = [startup.loader_work(dirs, command) for _ in range(7)]
    cycles = percentile(sorted(cycles for cycles, _ in loads), 50)
    look_ups = loads[0][1]
    calls = startup.system_calls(dirs, command)
    commonest = ", ".join(f"{count} {name}" for name, count in calls.most_common(2))
    faults, peak = startup.footprint(command)
    return [f"{cycles / 1000:.0f}k cycles, {look_ups} symbols" if look_ups else "none",
            f"{calls.total()} ({commonest})", str(faults), f"{peak} KiB"]


def profile(dirs: Dirs, names: list[str], rounds: int) -> int:
    build_tools(dirs.build)
    contenders = bots.judged(dirs)
    contenders |= bots.resolve(dirs, names, contenders) if names else bots.static_builds(dirs)
    rows = [["Bot", "Spawn to OK", "Whole run", "Loader", "System calls", "Page faults",
             "Peak memory"]]
    with on_cpus(1):
        ready, silent = startup.spawn_to_ok(dirs, contenders, rounds)
        whole = startup.whole_runs(dirs, {name: contenders[name] for name in ready},
                                   1 + rounds // 100)
        for name, ns in ready.items():
            rows.append([name, f"{duration(ns)} {times(ns / ready['floor'])}",
                         duration(whole[name]) if name in whole else "no clean exit",
                         *breakdown(dirs, contenders[name])])
    print(render(rows), LEGEND, sep="\n\n")
    for name, cause in silent.items():
        say(f"profile-startup: {name} never said OK: {cause}")
    return 1 if silent else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", metavar="BOT", nargs="*")
    parser.add_argument("--quick", action="store_true", help="a few runs, for rough figures")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    options = parser.parse_args()
    main_of("profile-startup", options.build,
            lambda dirs: profile(dirs, options.bots, 10 if options.quick else 1000))
