"""`nimbench compare`, from its first game to its exit status."""
from nimbench.commands import Commands
from nimbench.compare import report
from nimbench.compare.evidence import NEW, OLD
from nimbench.compare.measure import Limits, measure
from nimbench.compare.report import Results
from nimbench.compare.verdict import verdict_of
from nimbench.outside.cpus import machine
from nimbench.outside.timer import open_timer
from nimbench.outside.tools import Dirs, progress
from nimbench.search.fixed import Plan
from nimbench.text import printable


def compare_bots(dirs: Dirs, old: str, new: str, plan: Plan, limits: Limits, commands: Commands,
                 quick: bool) -> Results:
    bots = {OLD: old, NEW: new}
    with open_timer(dirs, bots) as timer:
        evidence = measure(dirs, timer, plan, limits)
    progress("")
    names = {bot: printable(name) for bot, name in bots.items()}
    return Results(machine(), bots, names, verdict_of(evidence), commands, quick)


def print_report(results: Results, as_json: bool) -> int:
    """Prints the report, and returns the exit status."""
    print(report.as_json(results) if as_json else report.as_text(results))
    return results.verdict.outcome.exit_status
