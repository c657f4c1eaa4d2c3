"""`nimbench startup`, from its first start to its exit status."""
from nimbench.outside.cpus import machine
from nimbench.outside.timer import Bots
from nimbench.outside.tools import Dirs, say
from nimbench.play import FLOOR
from nimbench.startup import report
from nimbench.startup.measure import measure
from nimbench.startup.profile import profile_of
from nimbench.startup.verdict import verdict_of


def run(dirs: Dirs, bots: Bots, quick: bool, as_json: bool) -> int:
    plays, exec_ns = measure(dirs, bots, quick)
    profiles = {bot: profile_of(plays[bot], plays[FLOOR], exec_ns) for bot in bots}
    verdicts = {bot: verdict_of(profiles[bot], profiles[FLOOR]) for bot in bots}
    print((report.as_json if as_json else report.as_text)(machine(), profiles, verdicts, quick))
    for bot, profile in profiles.items():
        if profile.error:
            say(f"{bot} {report.fault(profile)}")
    return 0 if all(profile.passes for profile in profiles.values()) else 1
