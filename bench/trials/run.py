"""The body of `make bench-trials`: real runs of nimbench, on bots whose right verdict is known."""
import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import Nimbench, Trial
from of_compare import changes, equals, regressions, slow_pairs
from of_latency import budgets, interference, latency, limits, searchers, slow_starters, startup

GROUPS: dict[str, Callable[[Nimbench], Iterator[Trial]]] = {
    group.__name__: group for group in (latency, slow_starters, interference, limits, budgets,
                                        searchers, regressions, slow_pairs, changes, equals,
                                        startup)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nimbench", type=Path)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; by default all")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}; there are {', '.join(GROUPS)}")
    nimbench, wrong = Nimbench(options.nimbench.absolute()), 0
    with tempfile.TemporaryDirectory(prefix="nimbench-trials-") as folder:
        os.chdir(folder)
        for group in options.groups or GROUPS:
            began = time.monotonic()
            for trial in GROUPS[group](nimbench):
                print(f"{'right' if trial.is_right else 'WRONG'}  {group}: {trial.name}: "
                      f"{trial.found} ({time.monotonic() - began:.0f} s)", flush=True)
                began, wrong = time.monotonic(), wrong + (not trial.is_right)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
