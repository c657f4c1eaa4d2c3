"""The body of `make bench`, which builds its tools first. BOTS names more bots to measure."""
import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import NoReturn

from nimbench.commands import Commands
from nimbench.latency import charts
from nimbench.latency.evidence import ONE_CPU, Evidence
from nimbench.latency.measure import (DEFAULT_LIMITS, FULL_LOAD_PLAYS, Limits, players_of,
                                      step_seconds, time_turns, under_loads, with_timed_plays)
from nimbench.latency.overhead import summarise
from nimbench.latency.verdict import verdict_of
from nimbench.latency.worst_game import find_worst_game
from nimbench.outside import gnuplot, hyperfine
from nimbench.outside.clock import Deadline
from nimbench.outside.cpus import machine
from nimbench.outside.rounds import Rounds, interleave
from nimbench.outside.timer import Bots, baselines, open_timer, with_users_bots
from nimbench.outside.tools import Dirs, Failure, has_tool, replace_file, run, run_main, say
from nimbench.play import FLOOR, LONGEST_GAME, NIMBOT, Player
from nimbench.search.fixed import Plan, default_plan
from nimbench.suite import ROOT, micro, parser_for, proof, report
from nimbench.suite.builds import peers, static_builds
from nimbench.suite.results import (ARENA, BARE_LOOP, MOST_CLOCK_NS, Results, Stamp, all_targets,
                                    safety_targets)


@dataclass(frozen=True)
class Scale:
    all_bots: Rounds
    beside_the_floor: Rounds  # for nimbot and the floor alone, which the targets are about
    load_games: int
    rounds: int  # of Google Benchmark and of hyperfine
    micro_seconds: float
    arena_games: int
    users_limits: Limits
    nimbots_limits: Limits


FULL = Scale(Rounds(40, seconds=5), Rounds(2000, seconds=20), FULL_LOAD_PLAYS, rounds=25,
             micro_seconds=0.01, arena_games=50, users_limits=DEFAULT_LIMITS,
             nimbots_limits=replace(DEFAULT_LIMITS, search=10))
NO_SEARCH = replace(DEFAULT_LIMITS, search=0, fixed_games=0)
SMOKE = Scale(Rounds(2), Rounds(2), load_games=1, rounds=1, micro_seconds=0.001, arena_games=2,
              users_limits=NO_SEARCH, nimbots_limits=NO_SEARCH)
MOST_LOAD_SECONDS = 240


def stamp() -> Stamp:
    version = re.findall(r'NIMBOT_VERSION "(.*)"', (ROOT / "src/common/version.h").read_text())[0]
    commit = None
    if (ROOT / ".git").exists() and has_tool("git", "commit in the report"):
        try:
            commit = run(["git", "-C", str(ROOT), "describe", "--always", "--dirty",
                          "--exclude=*"]).strip()
        except Failure as failure:
            say(f"note: no commit in the report: {failure}")
    return Stamp(version, commit, date.today().isoformat(), machine(),
                 f"g++ {run(['g++', '-dumpfullversion']).strip()}")


def arena_game_ns(dirs: Dirs, scale: Scale) -> dict[str, list[float]]:
    """Returns the time of one game for the arena and the bare loop, from whole runs of many."""
    if not has_tool("hyperfine", "speed of the arena"):
        return {}
    bot, games = dirs.tool("nimbot"), str(scale.arena_games)
    loops = {ARENA: [str(dirs.tools.parent / "nimarena"), "match", bot, bot, "--games", games,
                     "--seed", "1", "--jobs", "1"],
             BARE_LOOP: [dirs.tool("relay"), bot, games]}
    try:
        runs = hyperfine.time_commands(dirs, list(loops.values()), scale.rounds)
    except Failure as failure:
        say(f"note: no speed of the arena: {failure}")
        return {}
    return {name: [ns / scale.arena_games for ns in rounds] for name, rounds in zip(loops, runs)}


def users_bots(taken: Bots) -> Bots:
    try:
        bots = with_users_bots(taken, shlex.split(os.environ.get("BOTS", "")))
    except ValueError as error:
        raise Failure(f"BOTS: {error}") from error
    return {label: bot for label, bot in bots.items() if label not in taken}


def worst_games(players: Mapping[str, Player], users: Bots, plan: Plan,
                scale: Scale) -> dict[str, Evidence]:
    limits = dict.fromkeys(users, scale.users_limits) | {NIMBOT: scale.nimbots_limits}
    return {bot: find_worst_game(bot, players[bot], plan, step_seconds(own),
                                 Deadline.after(own.total)) for bot, own in limits.items()}


def measure(dirs: Dirs, scale: Scale, folder: Path) -> tuple[Results, list[Path]]:
    """Returns the results, and the charts that it has drawn in the folder."""
    ours, static = baselines(dirs) | peers(dirs), static_builds(dirs)
    users, plan = users_bots(ours | static), default_plan()
    with open_timer(dirs, users | ours | static) as timer:
        players = players_of(timer) | {NIMBOT: players_of(timer, MOST_CLOCK_NS)[NIMBOT]}
        say("1 of 4: over pipes")
        evidence = worst_games(players, users, plan, scale)
        turns = time_turns(timer, {bot: players[bot] for bot in users | ours}, scale.all_bots)
        beside_the_floor = time_turns(timer, {bot: players[bot] for bot in (FLOOR, NIMBOT)},
                                      scale.beside_the_floor)
        say("2 of 4: under load")
        loaded = under_loads(players, dict.fromkeys([*users, FLOOR, NIMBOT], [LONGEST_GAME]),
                             scale.load_games, Deadline.after(MOST_LOAD_SECONDS))
        say("3 of 4: start-up")
        starts = interleave({bot: partial(timer.opening, bot) for bot in (FLOOR, NIMBOT, *static)},
                            scale.beside_the_floor)
    for timed in turns, beside_the_floor, loaded:
        evidence = {bot: with_timed_plays(found, bot, timed, plan)
                    for bot, found in evidence.items()}
    arena_ns = arena_game_ns(dirs, scale)
    say("4 of 4: in process")
    rows, = micro.time_rows([dirs.tool("micro")], scale.rounds, scale.micro_seconds)
    can_count = has_tool("valgrind", "instruction counts")
    results = Results(
        stamp=stamp(),
        users=users,
        verdicts={bot: verdict_of(found) for bot, found in evidence.items()},
        turns=summarise(turns),
        beside_the_floor=summarise(beside_the_floor),
        loaded=summarise(loaded),
        nimbot_under_load=[play for bots in loaded.values() for play in bots[NIMBOT]
                           if play.game.busy],
        spawn_to_ok={bot: [play.startup_ns for play in plays] for bot, plays in starts.items()},
        arena_game=arena_ns,
        in_process={name: row.ns for name, row in rows.items()},
        choice_counts=micro.choice_counts(dirs) if can_count else [],
        proof=proof.prove(dirs.tool("nimbot")) if can_count and scale is FULL else None)
    return results, gnuplot.draw({folder / "latency.png": charts.turns(turns[ONE_CPU]),
                                  folder / "load.png": charts.load(results.loaded)})


def bench(dirs: Dirs, check: bool, smoke: bool, as_json: bool) -> int:
    folder = dirs.scratch if smoke else dirs.tools
    results, drawn = measure(dirs, SMOKE if smoke else FULL, folder)
    for failure in results.proof.failures if results.proof else []:
        say(f"the proof fails: {failure}")
    targets, commands = all_targets(results), Commands(os.path.relpath(dirs.tools.parent))
    json_text, page = report.as_json(results, targets), folder / "report.md"
    replace_file(folder / "results.json", f"{json_text}\n".encode())
    replace_file(page, f"{report.as_markdown(results, targets, commands, drawn)}\n".encode())
    print(json_text if as_json else
          report.as_text(results, targets, commands, os.path.relpath(page)))
    checked = targets if check else safety_targets(results)
    return 1 if not smoke and any(target.is_missed for target in checked) else 0


def main() -> NoReturn:
    parser = parser_for(__doc__)
    parser.add_argument("--check", action="store_true", help="fail on any missed target")
    parser.add_argument("--smoke", action="store_true", help="only show that everything runs")
    parser.add_argument("--json", action="store_true", help="print results.json, and no tables")
    options = parser.parse_args()
    run_main("bench", options.build / "bench",
             lambda dirs: bench(dirs, options.check, options.smoke, options.json))
