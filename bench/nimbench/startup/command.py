"""Measures, reports, and gives the exit status."""
from nimbench.startup import measure, report
from nimbench.timer import Bots
from nimbench.tools import Dirs, say


def run(dirs: Dirs, bots: Bots, quick: bool, as_json: bool) -> int:
    profiles = measure.measure(dirs, bots, measure.QUICK if quick else measure.FULL)
    print(report.as_json(profiles, quick) if as_json else report.as_text(profiles, quick))
    for profile in profiles:
        if profile.error:
            say(f"{profile.name} {report.fault(profile)}")
    return 0 if all(profile.spawn_to_ok_ns for profile in profiles) else 1
