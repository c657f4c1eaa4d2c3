"""Plays, decides, reports, and gives the exit status."""
from dataclasses import replace

from nimbench.compare import report
from nimbench.compare.evidence import NEW, OLD
from nimbench.compare.measure import FULL, QUICK, measure
from nimbench.compare.report import Results
from nimbench.compare.verdict import verdict_of
from nimbench.outside.cpus import machine
from nimbench.outside.timer import open_timer
from nimbench.outside.tools import Dirs, progress
from nimbench.search.fixed import Plan
from nimbench.text import printable


def compared(dirs: Dirs, old: str, new: str, plan: Plan, quick: bool,
             seconds: float | None = None) -> Results:
    bots = {OLD: old, NEW: new}
    limits = QUICK if quick else FULL
    with open_timer(dirs, bots) as timer:
        evidence = measure(dirs, timer, plan,
                           limits if seconds is None else replace(limits, seconds=seconds))
    progress("")
    return Results(machine(), bots, {bot: printable(name) for bot, name in bots.items()},
                   verdict_of(evidence), quick)


def conclude(results: Results, as_json: bool) -> int:
    print(report.as_json(results) if as_json else report.as_text(results))
    return 0 if results.verdict.passes else 1
