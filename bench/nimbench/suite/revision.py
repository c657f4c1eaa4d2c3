"""The body of `make bench-compare`: nimbot as it is now, beside the git revision that REF names."""
import os
import shutil
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NoReturn

from nimbench.cli import add_common_options
from nimbench.commands import Commands
from nimbench.compare.command import compare_bots, print_report
from nimbench.compare.evidence import NEW, OLD
from nimbench.compare.measure import DEFAULT_LIMITS, limits_for
from nimbench.compare.rows import SLOWER, Row, timed_row
from nimbench.outside.cpus import CPUS
from nimbench.outside.tools import Dirs, Failure, run, run_main, say
from nimbench.search.fixed import default_plan
from nimbench.suite import ROOT, micro, parser_for
from nimbench.text import printable

SUBMISSION, MICRO = "submit/nim/main.cpp", "bench/micro"
MICRO_THRESHOLD = 0.1  # where the linker happens to put a short loop can change this much


def check_out(dirs: Dirs, revision: str) -> Path:
    """Returns a folder with that revision. It outlasts the run, for the report's commands."""
    archive, folder = str(dirs.scratch / "revision.tar"), dirs.tools / "revision"
    run(["git", "-C", str(ROOT), "archive", "-o", archive, "--end-of-options", revision])
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    run(["tar", "-xf", archive, "-C", str(folder)])
    return folder


def make(folder: Path, target: str) -> str:
    run(["make", "-C", str(folder), f"-j{len(CPUS)}", "BUILD=build", f"build/{target}"])
    return str(folder / "build" / target)


def micro_rows(dirs: Dirs, folder: Path, rounds: int) -> list[Row]:
    try:
        old, new = micro.time_rows([make(folder, MICRO), dirs.tool("micro")], rounds, seconds=0.01)
    except Failure as failure:
        say(f"note: no rows in process: {failure}")
        return []
    ours = [name for name in new if name in old and not name.startswith("textbook/")]
    if changed := [name for name in ours if old[name].method != new[name].method]:
        say(f"note: left out, since their method has changed: {', '.join(changed)}")
    return [timed_row(f"in process: {name}", old[name].ns, new[name].ns, median, MICRO_THRESHOLD)
            for name in ours if name not in changed]


def compare_with(dirs: Dirs, revision: str, quick: bool, as_json: bool) -> int:
    folder, build = check_out(dirs, revision), os.path.relpath(dirs.tools.parent)
    # The count of instructions is the finest measure of nimbot, so even a quick run takes it.
    limits = replace(limits_for(None, quick), counting_seconds=DEFAULT_LIMITS.counting_seconds)
    results = compare_bots(dirs, os.path.relpath(make(folder, SUBMISSION)),
                           os.path.join(build, SUBMISSION), default_plan(), limits,
                           Commands(build), quick)
    in_process = micro_rows(dirs, folder, rounds=2 if quick else 20)
    slower = [row for row in in_process if row.verdict == SLOWER]
    if in_process:
        say(f"Of {len(in_process)} loops that were timed in process, {len(slower)} are slower.")
    rows = results.verdict.rows + (in_process if as_json else slower)
    names = {OLD: f"nimbot at {printable(revision)}", NEW: "nimbot as it is now"}
    return print_report(replace(results, names=names, verdict=replace(results.verdict, rows=rows)),
                        as_json)


def main() -> NoReturn:
    parser = parser_for(__doc__)
    add_common_options(parser)
    options = parser.parse_args()
    os.environ.pop("MAKEFLAGS", None)  # they are for this checkout
    run_main("bench-compare", options.build / "bench", lambda dirs: compare_with(
        dirs, os.environ.get("REF") or "HEAD", options.quick, options.json))


if __name__ == "__main__":
    main()
