"""The body of `make bench-compare`: nimbot as it is now, beside the git revision that REF names."""
import os
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NoReturn

from nimbench.cli import add_common_options
from nimbench.compare.command import compared, conclude
from nimbench.compare.evidence import NEW, OLD
from nimbench.compare.verdict import Row, timed_row
from nimbench.outside.cpus import CPUS
from nimbench.outside.tools import Dirs, Failure, run_main, run, say
from nimbench.search.fixed import default_plan
from nimbench.suite import ROOT, micro, parser_for
from nimbench.text import printable

SUBMISSION, MICRO = "submit/nim/main.cpp", "bench/micro"
MICRO_THRESHOLD = 0.1  # where the linker happens to put a short loop can change this much


def check_out(revision: str, folder: Path) -> None:
    folder.mkdir()
    run(["git", "-C", str(ROOT), "archive", "-o", f"{folder}.tar", "--end-of-options", revision])
    run(["tar", "-xf", f"{folder}.tar", "-C", str(folder)])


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
    folder = dirs.scratch / "revision"
    check_out(revision, folder)
    results = compared(dirs, make(folder, SUBMISSION), str(dirs.tools.parent / SUBMISSION),
                       default_plan(), quick)
    rows = results.verdict.rows + micro_rows(dirs, folder, rounds=2 if quick else 20)
    names = {OLD: f"nimbot at {printable(revision)}", NEW: "nimbot as it is now"}
    return conclude(replace(results, names=names, verdict=replace(results.verdict, rows=rows)),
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
