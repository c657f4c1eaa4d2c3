"""Measures, judges, reports, and gives the exit status."""
from nimbench.compare import report
from nimbench.compare.measure import FULL, QUICK, measure
from nimbench.compare.report import Results
from nimbench.compare.verdict import NEW, OLD, SLOWER, judge
from nimbench.outside.cpus import machine
from nimbench.outside.timer import timer_for
from nimbench.outside.tools import Dirs, progress
from nimbench.search.first import Plan
from nimbench.text import printable


def compared(dirs: Dirs, old: str, new: str, plan: Plan, quick: bool) -> Results:
    bots = {OLD: old, NEW: new}
    with timer_for(dirs, bots) as timer:
        evidence = measure(dirs, timer, plan, QUICK if quick else FULL)
    progress("")
    return Results(machine(), bots, {bot: printable(name) for bot, name in bots.items()},
                   judge(evidence, plan.games), quick)


def conclude(results: Results, as_json: bool) -> int:
    print(report.as_json(results) if as_json else report.as_text(results))
    return 1 if any(row.verdict == SLOWER for row in results.verdict.rows) else 0
