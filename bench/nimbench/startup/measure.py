"""Measures the start-up of bots, and returns a Profile of each."""
import os
import re
import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from nimbench import hyperfine, procfs, stats
from nimbench.rounds import Effort, first_turn, interleave, later_turns
from nimbench.startup import imports, phases
from nimbench.startup.instruments import instruments_in
from nimbench.startup.starts import time_starts
from nimbench.stats import Estimate
from nimbench.timer import FLOOR, HANDSHAKE_NS, TOOL_LIMIT_MS, Bots, Forfeit, Game, Timer, timer_for
from nimbench.tools import Dirs, has_tool, printable, say

FULL = Effort(most_rounds=40, seconds=6, fewest_rounds=5, trials=5)
QUICK = Effort(most_rounds=5, seconds=1, fewest_rounds=3, trials=3)
BARE = "\0no libc"  # a label that no user's bot can have
NEXT_TURNS = 5
WHOLE_RUNS_A_ROUND = 3


@dataclass(frozen=True)
class Causes:
    """What is known of the reasons for a bot's phases."""
    program: Sequence[str] = ()  # the command that any wrapper leads to
    interpreter: str | None = None  # that program's name, if it only runs the bot's code
    savings: Sequence[imports.Saving] = ()
    marked_error: str | None = None  # why it never said OK under the instruments


@dataclass
class Profile:
    name: str
    error: str | None = None  # why it never said OK, or what it did wrong after that
    first_start_ns: float | None = None
    first_start_waited_ns: int = 0  # the part of it in which others had the CPU
    spawn_to_ok_ns: Estimate | None = None  # of the later starts
    ratio_to_floor: Estimate | None = None
    share_of_limit: float | None = None
    first_turn_ns: float | None = None
    next_turn_ns: float | None = None
    later_turn_ns: float | None = None
    whole_run_ns: float | None = None
    phases_ns: dict[str, float] = field(default_factory=dict)
    imports_ns: dict[str, float] = field(default_factory=dict)
    libraries: list[str] = field(default_factory=list)
    processes: int | None = None
    page_faults: int | None = None
    peak_kib: int | None = None
    system_calls: dict[str, int] = field(default_factory=dict)
    causes: Causes = Causes()

    @property
    def first_turn_extra_ns(self) -> float | None:
        if self.first_turn_ns is None or self.next_turn_ns is None:
            return None
        return max(self.first_turn_ns - self.next_turn_ns, 0)


def add_first_start(timer: Timer, profile: Profile) -> None:
    """Its time, and its footprint up to OK with that of any children."""
    try:
        greeting = timer.greet(profile.name)
    except Forfeit as forfeit:
        profile.error = str(forfeit)
        return
    group = procfs.group(greeting.pid)
    profile.first_start_ns = greeting.startup_ns
    profile.first_start_waited_ns = max((procfs.waited_ns(own.pid) for own in group), default=0)
    profile.processes = len(group)
    profile.page_faults = sum(process.page_faults for process in group)
    profile.peak_kib = sum(procfs.memory_kib(process.pid, "VmHWM") for process in group)
    profile.libraries = sorted({printable(name) for process in group
                                for name in procfs.libraries(process.pid)})
    timer.finish()


def interpreter_of(command: Sequence[str]) -> str | None:
    """Python, or any program from PATH that is given something to run, such as sh or node."""
    if len(command) < 2:
        return None
    name = os.path.basename(command[0])
    program, on_path = shutil.which(command[0]), shutil.which(name)
    installed = program and on_path and os.path.samefile(program, on_path)
    return name if installed or re.fullmatch(r"(python|pypy)[\d.]*", name) else None


def add_phases(dirs: Dirs, timer: Timer, profiles: Mapping[str, Profile], effort: Effort) -> None:
    with instruments_in(dirs) as instruments:
        starts = time_starts(timer, [*profiles, BARE], effort, marked={
            bot: partial(instruments.start, timer, bot) for bot in profiles})

    floor = starts[FLOOR]
    exec_ns = stats.median(starts[BARE].ns)
    instruments_ns = stats.median(floor.marked.of(lambda run: [run.ns])) - stats.median(floor.ns)
    for bot, profile in profiles.items():
        own = starts[bot]
        profile.error = own.plain.forfeit
        if profile.error:
            continue
        total = profile.spawn_to_ok_ns = stats.estimate(own.ns)
        profile.ratio_to_floor = stats.ratio(own.ns, floor.ns)
        profile.share_of_limit = total.value / HANDSHAKE_NS
        start = phases.typical(own.marked.results, total.value, exec_ns, instruments_ns)
        profile.phases_ns, profile.imports_ns = start.phases, imports.costs(start.modules)
        profile.causes = Causes(start.command, interpreter_of(start.command),
                                imports.savings(start.modules), own.marked.forfeit)


def next_turn(game: Game) -> list[int]:
    """The slowest of the few turns after the first.

    These have about its position and its clock. A bot that searches, or that budgets its clock,
    gets faster as the game goes on, so the median turn says nothing of what its first should cost.
    """
    return [max(turns)] if (turns := later_turns(game)[:NEXT_TURNS]) else []


def add_turns(timer: Timer, profiles: Mapping[str, Profile], effort: Effort) -> None:
    def game(bot: str, _: int) -> Game:
        return timer.play_long(bot)

    with timer.on_cpus(1):
        played = interleave({bot: partial(game, bot) for bot in profiles},
                            replace(effort, seconds=effort.seconds / 3))
    for bot, own in played.items():
        profiles[bot].error = own.forfeit
        if any(own.of(later_turns)):
            profiles[bot].first_turn_ns = stats.median(own.of(first_turn))
            profiles[bot].next_turn_ns = stats.median(own.of(next_turn))
            profiles[bot].later_turn_ns = stats.median(own.of(later_turns))


def system_calls(dirs: Dirs, timer: Timer, bot: str) -> dict[str, int]:
    """Those before it writes OK, the commonest first."""
    log = dirs.scratch / "trace"
    try:
        timer.greet(bot, tool=["strace", "-f", "-o", str(log)], limit_ms=TOOL_LIMIT_MS)
    except Forfeit as forfeit:
        say(f"note: no system calls for {bot}, since strace could not run it: {forfeit}")
        return {}
    timer.finish()
    before_ok = re.split(r'writev?\(1, [^"\n]*"OK', log.read_text(errors="replace"))[0]
    calls = re.findall(r"^\d+ +(\w+)\(", before_ok, re.MULTILINE)
    return dict(Counter(calls).most_common())


def add_whole_runs(dirs: Dirs, timer: Timer, profiles: Mapping[str, Profile],
                   effort: Effort) -> None:
    """They get half of the effort's time, and a quarter of its rounds at most."""
    one_start_each_ns = sum(sum(own.phases_ns.values()) for own in profiles.values())
    round_seconds = WHOLE_RUNS_A_ROUND * one_start_each_ns / 1e9
    rounds = max(min(int(effort.seconds / 2 / round_seconds), effort.most_rounds // 4), 1)
    runs = hyperfine.whole_runs(dirs, timer, list(profiles), rounds, WHOLE_RUNS_A_ROUND)
    for bot, ns in runs.items():
        profiles[bot].whole_run_ns = stats.median(ns)


def measure(dirs: Dirs, bots: Bots, effort: Effort) -> list[Profile]:
    profiles = {bot: Profile(bot) for bot in bots}
    with timer_for(dirs, bots | {BARE: dirs.tool("floor-bare")}) as timer:
        # Before any other start can warm a cache. A bot that hangs then does so only once, too.
        with timer.on_cpus(1):
            for profile in profiles.values():
                add_first_start(timer, profile)
        add_phases(dirs, timer, {bot: own for bot, own in profiles.items() if not own.error},
                   effort)
        working = {bot: own for bot, own in profiles.items() if own.spawn_to_ok_ns}
        add_turns(timer, working, effort)
        if has_tool("strace", "system calls"):
            for bot, profile in working.items():
                profile.system_calls = system_calls(dirs, timer, bot)
        add_whole_runs(dirs, timer, working, effort)
    return list(profiles.values())
