"""Measures, reports, and gives the exit status."""
from nimbench.startup import measure, report
from nimbench.timer import Bots
from nimbench.tools import Dirs, say


def run(dirs: Dirs, bots: Bots, quick: bool, as_json: bool) -> int:
    profiles = measure.measure(dirs, bots, measure.QUICK if quick else measure.FULL)
    print(report.as_json(profiles, quick) if as_json else report.as_text(profiles, quick))
    for own in profiles:
        if own.error:
            say(f"{own.name} {report.fault(own)}")
    return 0 if all(own.spawn_to_ok_ns for own in profiles) else 1
