"""Measures, judges, reports, and gives the exit status."""
from nimbench.outside.cpus import machine
from nimbench.outside.timer import Bots
from nimbench.outside.tools import Dirs, say
from nimbench.startup import report
from nimbench.startup.measure import FULL, QUICK, measure
from nimbench.startup.verdict import judge


def run(dirs: Dirs, bots: Bots, quick: bool, as_json: bool) -> int:
    """The first bot is the floor."""
    profiles = measure(dirs, bots, QUICK if quick else FULL)
    judged = [(profile, judge(profile, profiles[0])) for profile in profiles]
    print((report.as_json if as_json else report.as_text)(machine(), judged, quick))
    for profile in profiles:
        if profile.error:
            say(f"{profile.name} {report.fault(profile)}")
    return 0 if all(profile.spawn_to_ok_ns for profile in profiles) else 1
