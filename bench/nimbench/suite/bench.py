"""The body of `make bench`, which builds its tools first. BOTS names more bots to measure."""
import os
import shlex
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NoReturn

from nimbench.latency import charts, overhead
from nimbench.latency.measure import FULL_SECONDS, searched
from nimbench.latency.overhead import IDLING, LOADS, ONE_CPU, Judge
from nimbench.outside import gnuplot, hyperfine, procfs
from nimbench.outside.cpus import CPUS, machine
from nimbench.outside.timer import Bots, Timer, baselines, timer_for, with_users_bots
from nimbench.outside.tools import Dirs, Failure, has_tool, main_of, replace_file, run, say
from nimbench.play import FLOOR, NIMBOT
from nimbench.rounds import Effort, Samples, interleave
from nimbench.search.first import usual_plan
from nimbench.stats import Rounds
from nimbench.suite import micro, parser_for, proof, report
from nimbench.suite.builds import peers, static_builds
from nimbench.suite.report import ARENA, BARE_LOOP, Results, Usage
from nimbench.suite.targets import render_targets
from nimbench.text import to_json
from nimbench.worst import worst_of

ON_TWO_CPUS = [Judge("two CPUs", cpus=2), Judge("other CPU busy", cpus=2, busy=1)]


@dataclass(frozen=True)
class Scale:
    one_cpu: Effort
    two_cpus: Effort
    startup: Effort
    load_games: int
    rounds: int  # of Google Benchmark and of hyperfine
    micro_seconds: float
    arena_games: int
    search_seconds: float = FULL_SECONDS


# At their most, these start fewer than 15,000 processes.
FULL = Scale(Effort(most_rounds=60, seconds=20), Effort(most_rounds=10, seconds=5),
             Effort(most_rounds=30, seconds=10, trials=6), overhead.LOAD_GAMES, rounds=9,
             micro_seconds=0.05, arena_games=100)
LEAST = Effort(most_rounds=2, seconds=1, trials=1)
SMOKE = Scale(LEAST, LEAST, LEAST, load_games=1, rounds=1, micro_seconds=0.001, arena_games=2,
              search_seconds=0)


def usage(timer: Timer) -> Usage:
    pids = os.getpid(), timer.pid
    return Usage(procfs.memory_kib(os.getpid(), "VmRSS"), procfs.memory_kib(timer.pid, "VmRSS"),
                 sum(map(procfs.descriptors, pids)),
                 sum(process.parent in pids for process in procfs.processes()))


def in_process(dirs: Dirs, scale: Scale, results: Results) -> None:
    rows, = micro.time_rows([dirs.tool("micro")], scale.rounds, scale.micro_seconds)
    results.in_process = {name: row.rounds for name, row in rows.items()}
    if has_tool("valgrind", "instruction counts"):
        results.choice_counts = micro.choice_counts(dirs)
        results.proof = None if scale is SMOKE else proof.prove(dirs.tool("nimbot"))
    for failure in results.proof.failures if results.proof else []:
        say(f"the proof fails: {failure}")


def over_pipes(timer: Timer, scale: Scale, results: Results) -> gnuplot.Script:
    """Returns the chart of the turns."""
    efforts = {ONE_CPU: scale.one_cpu, IDLING: scale.one_cpu}
    if len(CPUS) >= 2:
        efforts |= dict.fromkeys(ON_TWO_CPUS, scale.two_cpus)
    else:
        say("note: no runs on two CPUs, since there is only one")
    played = overhead.play_under(timer, results.contenders, efforts)
    results.unloaded = overhead.summarise(played)
    return charts.turns(played[ONE_CPU])


def spawn_to_ok(timer: Timer, scale: Scale) -> dict[str, Rounds]:
    """nimbot and the floor then go on alone, as short rounds cancel more of the drift."""
    trials = {bot: partial(timer.time_startup, bot) for bot in timer.labels}
    with timer.on_cpus(1):
        starts = interleave(trials, scale.startup)
        alone = interleave({bot: trials[bot] for bot in (FLOOR, NIMBOT)}, scale.one_cpu)
    return {bot: own.rounds + alone.get(bot, Samples()).rounds for bot, own in starts.items()
            if not own.forfeit}


def arena_game(dirs: Dirs, scale: Scale) -> dict[str, Rounds]:
    """The time of one game, by whole runs of many."""
    if not has_tool("hyperfine", "speed of the arena"):
        return {}
    bot, games = dirs.tool("nimbot"), str(scale.arena_games)
    loops = {ARENA: [str(dirs.tools.parent / "nimarena"), "match", bot, bot, "--games", games,
                     "--seed", "1", "--jobs", "1"],
             BARE_LOOP: [dirs.tool("relay"), bot, games]}
    try:
        runs = hyperfine.time_commands(dirs, list(loops.values()), scale.rounds, runs=1)
    except Failure as failure:
        say(f"note: no speed of the arena: {failure}")
        return {}
    return {name: [[ns / scale.arena_games for ns in values] for values in rounds]
            for name, rounds in zip(loops, runs)}


def users_bots(taken: Bots) -> Bots:
    try:
        bots = with_users_bots(taken, shlex.split(os.environ.get("BOTS", "")))
    except ValueError as error:
        raise Failure(f"BOTS: {error}") from error
    return {label: bot for label, bot in bots.items() if label not in taken}


def measure(dirs: Dirs, scale: Scale, folder: Path) -> tuple[Results, list[Path]]:
    ours, static = baselines(dirs) | peers(dirs), static_builds(dirs)
    users = users_bots(ours | static)
    results = Results(f"{machine()}, g++ {run(['g++', '-dumpfullversion']).strip()}",
                      list(ours | users))
    starts_before = procfs.starts_since_boot()
    with timer_for(dirs, ours | users | static) as timer:
        say("1 of 4: in process")
        in_process(dirs, scale, results)
        say("2 of 4: over pipes")
        for bot in NIMBOT, *users:
            plays = searched(timer, bot, usual_plan(), scale.search_seconds)
            results.worst[bot] = worst_of(plays, usual_plan().games)
        results.usage.append(usage(timer))
        turns = over_pipes(timer, scale, results)
        results.usage.append(usage(timer))
        results.arena_game = arena_game(dirs, scale)
        say("3 of 4: under load")
        loads = dict.fromkeys(LOADS, overhead.of_games(scale.load_games))
        results.loaded = overhead.summarise(
            overhead.play_under(timer, [FLOOR, NIMBOT, *users], loads))
        results.usage.append(usage(timer))
        say("4 of 4: start-up")
        results.spawn_to_ok = spawn_to_ok(timer, scale)
        results.whole_run = hyperfine.whole_runs(dirs, timer, results.spawn_to_ok,
                                                 range(scale.rounds), runs=5)
        results.usage.append(usage(timer))
    results.starts = procfs.starts_since_boot() - starts_before
    return results, gnuplot.draw({folder / "latency.png": turns,
                                  folder / "load.png": charts.load(results.loaded)})


def bench(dirs: Dirs, check: bool, smoke: bool, as_json: bool) -> int:
    folder = dirs.scratch if smoke else dirs.tools
    results, drawn = measure(dirs, SMOKE if smoke else FULL, folder)
    targets = report.targets(results)
    text, data = to_json(report.fields(results, targets)), folder / "results.json"
    replace_file(data, f"{text}\n".encode())
    if not smoke:
        say("Written: " + ", ".join(map(os.path.relpath, [data, *drawn])))
    if as_json:
        print(text)
    else:
        print(results.machine, *report.tables(results),
              f"The machine started {results.starts:,} processes meanwhile.",
              render_targets(targets), sep="\n\n")
    if smoke:
        return 0
    return 0 if all(target.met for target in (targets if check else report.gates(results))) else 1


def main() -> NoReturn:
    parser = parser_for(__doc__)
    parser.add_argument("--check", action="store_true", help="fail on any missed target")
    parser.add_argument("--smoke", action="store_true", help="only show that everything runs")
    parser.add_argument("--json", action="store_true", help="print results.json, and no tables")
    options = parser.parse_args()
    main_of("bench", options.build / "bench",
            lambda dirs: bench(dirs, options.check, options.smoke, options.json))
