"""Measures the start-up of bots, and returns a Profile of each."""
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from nimbench import hyperfine, procfs, stats
from nimbench.rounds import Effort, Samples, first_turn, interleave, later_turns
from nimbench.startup import phases
from nimbench.startup.findings import Finding, findings
from nimbench.startup.phases import UNSEPARATED, Phases
from nimbench.stats import Estimate, Rounds
from nimbench.timer import FLOOR, HANDSHAKE_NS, TOOL_LIMIT_MS, Bots, Forfeit, Game, Timer, timer_for
from nimbench.tools import Dirs, has_tool, printable, say

FULL = Effort(most_rounds=40, seconds=6, fewest_rounds=5, trials=5)
QUICK = Effort(most_rounds=5, seconds=1, fewest_rounds=3, trials=3)
BARE = "\0no libc"  # a label that no user's bot can have


@dataclass
class Profile:
    name: str
    error: str | None = None  # why it never said OK, or what it did wrong after that
    spawn_to_ok_ns: Estimate | None = None
    ratio_to_floor: Estimate | None = None
    share_of_limit: float | None = None
    first_turn_ns: float | None = None
    later_turn_ns: float | None = None
    whole_run_ns: float | None = None
    phases_ns: dict[str, float] = field(default_factory=dict)
    caveat: str | None = None  # what the phases could not separate
    imports_ns: dict[str, float] = field(default_factory=dict)
    libraries: list[str] = field(default_factory=list)
    processes: int | None = None
    page_faults: int | None = None
    peak_kib: int | None = None
    system_calls: dict[str, int] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    @property
    def first_turn_extra_ns(self) -> float | None:
        if self.first_turn_ns is None or self.later_turn_ns is None:
            return None
        return self.first_turn_ns - self.later_turn_ns


def totals(samples: Samples[Phases]) -> Rounds:
    return samples.of(lambda run: [sum(run.phases.values())])


def caveat(own: Profile, program: str) -> str | None:
    if UNSEPARATED in own.phases_ns:
        return ("The phases after exec cannot be separated: it is a static build, or it takes no "
                "preloaded library.")
    if "loader" in own.phases_ns and re.search(r"(python|pypy)[\d.]*$", program):
        return "The interpreter and imports cannot be separated from main under -I, -E or -S."
    if "loader" in own.phases_ns and own.processes != 1:
        return "The programs that it starts cannot be separated from its main."
    return None


def add_phases(dirs: Dirs, timer: Timer, profiles: Mapping[str, Profile], effort: Effort) -> None:
    """Runs with instruments and without share their rounds, so that drift touches both alike."""
    with phases.instruments(dirs) as instruments:
        def run(bot: str, marked: bool, _: int) -> Phases:
            return (instruments.run(timer, bot) if marked else
                    Phases({UNSEPARATED: timer.time_startup(bot)}, {}))

        keys = [(bot, marked) for bot in profiles for marked in (False, True)] + [(BARE, False)]
        runs = interleave({key: partial(run, *key) for key in keys}, effort)

    floor = totals(runs[FLOOR, False])
    exec_ns = stats.median(totals(runs[BARE, False]))
    instruments_ns = stats.median(totals(runs[FLOOR, True])) - stats.median(floor)
    for bot, profile in profiles.items():
        profile.error = runs[bot, False].forfeit
        if not profile.error:
            own = totals(runs[bot, False])
            total = profile.spawn_to_ok_ns = stats.estimate(own)
            profile.ratio_to_floor = stats.ratio(own, floor)
            profile.share_of_limit = total.value / HANDSHAKE_NS
            split = phases.split(total.value, runs[bot, True].results, exec_ns, instruments_ns)
            profile.phases_ns, profile.imports_ns = split.phases, split.imports
            profile.caveat = caveat(profile, timer.commands[bot][0])


def add_turns(timer: Timer, profiles: Mapping[str, Profile], effort: Effort) -> None:
    def game(bot: str, _: int) -> Game:
        return timer.play_long(bot)

    played = interleave({bot: partial(game, bot) for bot in profiles},
                        replace(effort, seconds=effort.seconds / 3))
    for bot, own in played.items():
        profiles[bot].error = own.forfeit
        if any(own.of(later_turns)):
            profiles[bot].first_turn_ns = stats.median(own.of(first_turn))
            profiles[bot].later_turn_ns = stats.median(own.of(later_turns))


def add_footprint(timer: Timer, profile: Profile) -> None:
    """Up to OK, with that of any children."""
    try:
        leader = timer.greet(profile.name).pid
    except Forfeit as forfeit:
        profile.error = str(forfeit)
        return
    group = [process for process in procfs.processes() if process.group == leader]
    profile.processes = len(group)
    profile.page_faults = sum(process.page_faults for process in group)
    profile.peak_kib = sum(procfs.memory_kib(process.pid, "VmHWM") for process in group)
    profile.libraries = sorted({printable(name) for process in group
                                for name in procfs.libraries(process.pid)})
    timer.finish()


def system_calls(dirs: Dirs, timer: Timer, bot: str) -> dict[str, int]:
    """Those before it writes OK, the commonest first."""
    log = dirs.scratch / "trace"
    try:
        timer.greet(bot, tool=["strace", "-f", "-o", str(log)], limit_ms=TOOL_LIMIT_MS)
    except Forfeit as forfeit:
        say(f"note: no system calls for {bot}, since strace could not run it: {forfeit}")
        return {}
    timer.finish()
    # The last write to stdout is its OK. A wrapper script's commands may make earlier ones.
    *before, _ = re.split(r"writev?\(1, ", log.read_text(errors="replace"))
    calls = re.findall(r"^\d+ +(\w+)\(", "write(".join(before), re.MULTILINE)
    return dict(Counter(calls).most_common())


def measure(dirs: Dirs, bots: Bots, effort: Effort) -> list[Profile]:
    profiles = {bot: Profile(bot) for bot in bots}

    def working() -> dict[str, Profile]:
        return {bot: own for bot, own in profiles.items() if own.spawn_to_ok_ns}

    with timer_for(dirs, bots | {BARE: dirs.tool("floor-bare")}) as timer:
        # First, so that a bot which hangs does so only once.
        for profile in profiles.values():
            add_footprint(timer, profile)
        with timer.on_cpus(1):
            add_phases(dirs, timer, {bot: own for bot, own in profiles.items() if not own.error},
                       effort)
            add_turns(timer, working(), effort)
        if has_tool("strace", "system calls"):
            for bot, profile in working().items():
                profile.system_calls = system_calls(dirs, timer, bot)
        seconds = sum(sum(own.phases_ns.values()) for own in profiles.values()) / 1e9
        rounds = max(min(int(effort.seconds / 6 / seconds), effort.most_rounds // 4), 1)
        for bot, ns in hyperfine.whole_runs(dirs, timer, list(working()), rounds, runs=3).items():
            profiles[bot].whole_run_ns = stats.median(ns)

    floor = profiles[FLOOR]
    for own in working().values():
        own.findings = findings(Phases(own.phases_ns, own.imports_ns), Phases(floor.phases_ns, {}),
                                [name for name in own.libraries if name not in floor.libraries],
                                own.first_turn_ns or 0, own.later_turn_ns or 0)
    return list(profiles.values())
