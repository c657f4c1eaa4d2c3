"""Measures the start-up of bots, and returns a Profile of each."""
import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from nimbench import stats
from nimbench.outside import hyperfine, procfs
from nimbench.outside.timer import Bots, Timer, timer_for, unhurried
from nimbench.outside.tools import Dirs, has_tool, say
from nimbench.play import FLOOR, HANDSHAKE_NS, WON_GAME, Forfeit, Play, first_turn, later_turns
from nimbench.rounds import Deadline, Effort, interleave
from nimbench.startup.instruments import instruments_in, marked_start
from nimbench.startup.profile import Causes, Profile, Start, typical_imports, typical_phases
from nimbench.text import printable

FULL = Effort(most_rounds=40, seconds=6, fewest_rounds=5, trials=5)
QUICK = Effort(most_rounds=5, seconds=1, fewest_rounds=3, trials=3)
BARE = "\0no libc"  # a label that no user's bot can have
NEXT_TURNS = 3
INTERPRETERS = re.compile(r"(python|pypy|node|java|dotnet|mono|ruby|perl|php|lua|(ba|da)?sh)[\d.]*")
RUNS_A_ROUND = 3  # by hyperfine


def add_first_start(timer: Timer, profile: Profile) -> None:
    """Its time, its footprint up to OK with that of any children, and its first turn."""
    try:
        greeting = timer.greet(profile.name)
    except Forfeit as forfeit:
        profile.error = str(forfeit)
        return
    group = procfs.group(greeting.pid)
    profile.first_start_ns = greeting.startup_ns
    profile.first_start_waited_ns = greeting.startup_taken_ns
    profile.processes = len(group)
    profile.page_faults = sum(process.page_faults for process in group)
    profile.peak_kib = sum(procfs.memory_kib(process.pid, "VmHWM") for process in group)
    profile.libraries = sorted({printable(name) for process in group
                                for name in procfs.libraries(process.pid)})
    play = timer.finish(turns=1)
    profile.very_first_turn_ns, profile.error = next(iter(play.turns_ns), None), play.forfeit


def interpreter_of(command: Sequence[str]) -> str | None:
    name = os.path.basename(command[0]) if len(command) > 1 else ""
    return name if INTERPRETERS.fullmatch(name) else None


def add_phases(dirs: Dirs, timer: Timer, profiles: Mapping[str, Profile], effort: Effort) -> None:
    """Plain and marked starts share the rounds, so that drift touches both kinds alike."""
    def start(bot: str, is_marked: bool) -> Start:
        return marked_start(timer, bot, folder) if is_marked else Start(timer.time_startup(bot))

    def ns(bot: str, is_marked: bool = False) -> stats.Rounds:
        return starts[bot, is_marked].of(lambda own: [own.ns])

    keys = [(BARE, False), *((bot, is_marked) for is_marked in (False, True) for bot in profiles)]
    with instruments_in(dirs) as folder:
        starts = interleave({key: partial(start, *key) for key in keys}, effort)

    instruments_ns = stats.median(ns(FLOOR, is_marked=True)) - stats.median(ns(FLOOR))
    for bot, profile in profiles.items():
        if forfeit := starts[bot, False].forfeit:
            profile.error = forfeit
            continue
        total = profile.spawn_to_ok_ns = stats.estimate(ns(bot))
        profile.ratio_to_floor = stats.ratio(ns(bot), ns(FLOOR))
        profile.share_of_limit = total.value / HANDSHAKE_NS
        marked = starts[bot, True].results
        profile.phases_ns = typical_phases(marked, total.value, stats.median(ns(BARE)),
                                           instruments_ns)
        imports = typical_imports(marked, profile.phases_ns.get("imports", 0))
        profile.imports_ns = {own.name: own_ns for own, own_ns in imports.items()}
        command = marked[-1].command if marked else []
        profile.causes = Causes(command, interpreter_of(command), imports,
                                starts[bot, True].forfeit)


def add_whole_game(timer: Timer, profile: Profile) -> None:
    """On the judge's clock."""
    play = timer.play(profile.name, WON_GAME)
    profile.error = play.forfeit or profile.error
    if later_turns(play) and not play.forfeit:
        profile.later_turn_ns = stats.median([later_turns(play)])


def next_turn(play: Play) -> list[int]:
    """The slowest after the first, since a searcher's turns may be alternately slow and fast."""
    return [max(turns)] if (turns := later_turns(play)) else []


def add_turns(timer: Timer, profiles: Mapping[str, Profile], effort: Effort) -> None:
    """A few turns of many games, on clocks that stand still.

    Those have about the same position and the same budget, so only set-up sets the first apart.
    """
    def opening(bot: str) -> Play:
        timer.greet(bot, unhurried())
        return timer.finish(turns=1 + NEXT_TURNS).unless_forfeited()

    trials = {bot: partial(opening, bot) for bot, own in profiles.items() if not own.error}
    for bot, plays in interleave(trials, replace(effort, seconds=effort.seconds / 3)).items():
        profile, first_turns_ns = profiles[bot], stats.pooled(plays.of(first_turn))
        profile.error = plays.forfeit
        profile.slowest_first_turn_ns = max(first_turns_ns, default=None)
        if any(plays.of(later_turns)):
            profile.fastest_first_turn_ns = min(first_turns_ns)
            profile.first_turn_ns = stats.median([first_turns_ns])
            profile.next_turn_ns = stats.median(plays.of(next_turn))


def system_calls(dirs: Dirs, timer: Timer, bot: str) -> dict[str, int]:
    """Those before it writes OK, the commonest first."""
    log = dirs.scratch / "trace"
    try:
        timer.greet(bot, unhurried(), tool=["strace", "-f", "-o", str(log)])
    except Forfeit as forfeit:
        say(f"note: no system calls for {bot}, since strace could not run it: {forfeit}")
        return {}
    timer.finish()
    before_ok = re.split(r'writev?\(1, [^"\n]*"OK', log.read_text(errors="replace"))[0]
    calls = re.findall(r"^\d+ +(\w+)\(", before_ok, re.MULTILINE)
    return dict(Counter(calls).most_common())


def measure(dirs: Dirs, bots: Bots, effort: Effort) -> list[Profile]:
    profiles = {bot: Profile(bot) for bot in bots}
    with timer_for(dirs, bots | {BARE: dirs.tool("floor-bare")}) as timer:
        with timer.on_cpus(1):
            # Before any other start can warm a cache. A bot that hangs then does so only once, too.
            for profile in profiles.values():
                add_first_start(timer, profile)
            greeted = {bot: own for bot, own in profiles.items() if own.first_start_ns}
            add_phases(dirs, timer, greeted, effort)
            working = {bot: own for bot, own in profiles.items() if own.spawn_to_ok_ns}
            for profile in working.values():
                add_whole_game(timer, profile)
            add_turns(timer, working, effort)
        if has_tool("strace", "system calls"):
            for bot, profile in working.items():
                profile.system_calls = system_calls(dirs, timer, bot)
        rounds = Deadline.after(effort.seconds / 2).cut(range(max(effort.most_rounds // 4, 1)))
        for bot, ns in hyperfine.whole_runs(dirs, timer, working, rounds, RUNS_A_ROUND).items():
            profiles[bot].whole_run_ns = stats.median(ns)
    return list(profiles.values())
