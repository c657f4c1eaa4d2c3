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
from nimbench.timer import (FLOOR, HANDSHAKE_NS, LONGEST_GAME, TOOL_LIMIT_MS, Bots, Forfeit, Game,
                            Timer, timer_for)
from nimbench.tools import Dirs, has_tool, printable, say

FULL = Effort(most_rounds=40, seconds=6, fewest_rounds=5, trials=5)
QUICK = Effort(most_rounds=5, seconds=1, fewest_rounds=3, trials=3)
BARE = "\0no libc"  # a label that no user's bot can have
NEXT_TURNS = 3
INTERPRETERS = re.compile(r"(python|pypy|node|java|dotnet|mono|ruby|perl|php|lua|(ba|da)?sh)[\d.]*")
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
    very_first_turn_ns: float | None = None  # of the first start's game
    first_turn_ns: float | None = None  # of the later games
    fastest_first_turn_ns: float | None = None
    slowest_first_turn_ns: float | None = None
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


def add_first_start(timer: Timer, profile: Profile) -> None:
    """Its time, its footprint up to OK with that of any children, and its first turn."""
    try:
        greeting = timer.greet(profile.name)
    except Forfeit as forfeit:
        profile.error = str(forfeit)
        return
    group = procfs.group(greeting.pid)
    profile.first_start_ns = greeting.startup_ns
    profile.first_start_waited_ns = max((procfs.waited_ns(process.pid) for process in group),
                                        default=0)
    profile.processes = len(group)
    profile.page_faults = sum(process.page_faults for process in group)
    profile.peak_kib = sum(procfs.memory_kib(process.pid, "VmHWM") for process in group)
    profile.libraries = sorted({printable(name) for process in group
                                for name in procfs.libraries(process.pid)})
    game = timer.finish(turns=1)
    profile.very_first_turn_ns, profile.error = next(iter(game.turns_ns), None), game.forfeit


def interpreter_of(command: Sequence[str]) -> str | None:
    """A well-known one, or any program from PATH whose first argument is a file."""
    if len(command) < 2:
        return None
    name = os.path.basename(command[0])
    program, on_path = shutil.which(command[0]), shutil.which(name)
    installed = program and on_path and os.path.samefile(program, on_path)
    runs_a_file = installed and os.path.isfile(command[1])
    return name if runs_a_file or INTERPRETERS.fullmatch(name) else None


def add_phases(dirs: Dirs, timer: Timer, profiles: Mapping[str, Profile], effort: Effort) -> None:
    with instruments_in(dirs) as instruments:
        starts = time_starts(timer, [*profiles, BARE], effort, marked={
            bot: partial(instruments.start, timer, bot) for bot in profiles})

    floor = starts[FLOOR]
    exec_ns = stats.median(starts[BARE].ns)
    instruments_ns = stats.median(floor.marked.of(lambda run: [run.ns])) - stats.median(floor.ns)
    for bot, profile in profiles.items():
        plain_ns, marked = starts[bot].ns, starts[bot].marked
        if forfeit := starts[bot].plain.forfeit:
            profile.error = forfeit
            continue
        total = profile.spawn_to_ok_ns = stats.estimate(plain_ns)
        profile.ratio_to_floor = stats.ratio(plain_ns, floor.ns)
        profile.share_of_limit = total.value / HANDSHAKE_NS
        start = phases.typical(marked.results, total.value, exec_ns, instruments_ns)
        profile.phases_ns, profile.imports_ns = start.phases, imports.costs(start.modules)
        profile.causes = Causes(start.command, interpreter_of(start.command),
                                imports.savings(start.modules), marked.forfeit)


def add_whole_game(timer: Timer, profile: Profile) -> None:
    """On the judge's clock."""
    try:
        if turns_ns := later_turns(timer.play_long(profile.name)):
            profile.later_turn_ns = stats.median([turns_ns])
    except Forfeit as forfeit:
        profile.error = str(forfeit)


def next_turn(game: Game) -> list[int]:
    """The slowest after the first, since a searcher's turns may be alternately slow and fast."""
    return [max(turns)] if (turns := later_turns(game)) else []


def add_turns(timer: Timer, profiles: Mapping[str, Profile], effort: Effort) -> None:
    """A few turns of each game, on clocks that stand still.

    They have about the same position and the same budget, so only set-up sets the first apart.
    """
    def opening(bot: str, heaps: str, _: int) -> Game:
        timer.greet(bot, heaps, limit_ms=TOOL_LIMIT_MS)
        return timer.finish(turns=1 + NEXT_TURNS).unless_forfeited()

    # The very first game was from LONGEST_GAME, so a bot that gives that up plays both starts.
    played = interleave({(bot, heaps): partial(opening, bot, heaps) for bot in profiles
                         for heaps in dict.fromkeys([LONGEST_GAME, timer.long_starts[bot]])},
                        replace(effort, seconds=effort.seconds / 3))
    for (bot, heaps), games in played.items():
        profile = profiles[bot]
        profile.error = profile.error or games.forfeit
        first_turns_ns = stats.pooled(games.of(first_turn))
        if heaps == LONGEST_GAME:
            profile.slowest_first_turn_ns = max(first_turns_ns, default=None)
        if any(games.of(later_turns)):
            profile.fastest_first_turn_ns = min(first_turns_ns)
            profile.first_turn_ns = stats.median([first_turns_ns])
            profile.next_turn_ns = stats.median(games.of(next_turn))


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
    one_start_each_ns = sum(sum(profile.phases_ns.values()) for profile in profiles.values())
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
        greeted = {bot: profile for bot, profile in profiles.items() if profile.first_start_ns}
        add_phases(dirs, timer, greeted, effort)
        working = {bot: profile for bot, profile in profiles.items() if profile.spawn_to_ok_ns}
        with timer.on_cpus(1):
            for profile in working.values():
                add_whole_game(timer, profile)
            sound = {bot: profile for bot, profile in working.items() if not profile.error}
            add_turns(timer, sound, effort)
        if has_tool("strace", "system calls"):
            for bot, profile in working.items():
                profile.system_calls = system_calls(dirs, timer, bot)
        add_whole_runs(dirs, timer, working, effort)
    return list(profiles.values())
