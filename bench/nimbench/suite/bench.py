"""The body of `make bench`, which builds its tools first. BOTS names more bots to measure."""
import os
import shlex
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NoReturn

from nimbench.latency import charts
from nimbench.latency.evidence import ONE_CPU
from nimbench.latency.measure import (FULL_LOAD_GAMES, FULL_SECONDS, players_of, searched,
                                      time_turns, under_loads)
from nimbench.latency.overhead import summarise
from nimbench.latency.verdict import verdict_of
from nimbench.outside import gnuplot, hyperfine
from nimbench.outside.clock import Deadline
from nimbench.outside.cpus import machine
from nimbench.outside.rounds import Rounds, interleave
from nimbench.outside.timer import Bots, baselines, open_timer, with_users_bots
from nimbench.outside.tools import Dirs, Failure, has_tool, run_main, replace_file, run, say
from nimbench.play import FLOOR, LONGEST_GAME, NIMBOT
from nimbench.search.fixed import default_plan
from nimbench.suite import micro, parser_for, proof, report
from nimbench.suite.builds import peers, static_builds
from nimbench.suite.report import ARENA, BARE_LOOP, MOST_CLOCK_NS, Results
from nimbench.suite.targets import render_targets
from nimbench.text import to_json


@dataclass(frozen=True)
class Scale:
    field: Rounds  # for all the bots together
    duel: Rounds  # for nimbot and its floor alone, which the targets are about
    load_games: int
    rounds: int  # of Google Benchmark and of hyperfine
    micro_seconds: float
    arena_games: int
    search_seconds: float  # for a user's bot; nimbot gets a sixth


FULL = Scale(Rounds(40, seconds=5), Rounds(2000, seconds=20), FULL_LOAD_GAMES, rounds=25,
             micro_seconds=0.01, arena_games=50, search_seconds=FULL_SECONDS)
SMOKE = Scale(Rounds(2), Rounds(2), load_games=1, rounds=1, micro_seconds=0.001, arena_games=2,
              search_seconds=0)
MOST_LOAD_SECONDS = 240


def arena_game_ns(dirs: Dirs, scale: Scale) -> dict[str, list[float]]:
    """The time of one game, by whole runs of many."""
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


def measure(dirs: Dirs, scale: Scale, folder: Path) -> tuple[Results, list[Path]]:
    ours, static = baselines(dirs) | peers(dirs), static_builds(dirs)
    users = users_bots(ours | static)
    with open_timer(dirs, ours | users | static) as timer:
        players = players_of(timer) | {NIMBOT: players_of(timer, MOST_CLOCK_NS)[NIMBOT]}
        say("1 of 4: over pipes")
        seconds = {NIMBOT: scale.search_seconds / 6} | dict.fromkeys(users, scale.search_seconds)
        worst = {bot: verdict_of(searched(bot, players[bot], default_plan(), seconds[bot])).worst
                 for bot in seconds}
        field = time_turns(timer, {bot: players[bot] for bot in ours | users}, scale.field)
        duel = time_turns(timer, {bot: players[bot] for bot in (FLOOR, NIMBOT)}, scale.duel)
        say("2 of 4: under load")
        loaded = summarise(under_loads(players, dict.fromkeys([FLOOR, *seconds], [LONGEST_GAME]),
                                       scale.load_games, Deadline.after(MOST_LOAD_SECONDS)))
        say("3 of 4: start-up")
        starts = interleave({bot: partial(timer.opening, bot) for bot in (FLOOR, NIMBOT, *static)},
                            scale.duel)
    arena_ns = arena_game_ns(dirs, scale)
    say("4 of 4: in process")
    rows, = micro.time_rows([dirs.tool("micro")], scale.rounds, scale.micro_seconds)
    can_count = has_tool("valgrind", "instruction counts")
    results = Results(
        f"{machine()}, g++ {run(['g++', '-dumpfullversion']).strip()}", worst, summarise(field),
        summarise(duel), loaded,
        {bot: [play.startup_ns for play in plays] for bot, plays in starts.items()}, arena_ns,
        {name: row.ns for name, row in rows.items()},
        micro.choice_counts(dirs) if can_count else [],
        proof.prove(dirs.tool("nimbot")) if can_count and scale is FULL else None)
    return results, gnuplot.draw({folder / "latency.png": charts.turns(field[ONE_CPU]),
                                  folder / "load.png": charts.load(loaded)})


def bench(dirs: Dirs, check: bool, smoke: bool, as_json: bool) -> int:
    folder = dirs.scratch if smoke else dirs.tools
    results, drawn = measure(dirs, SMOKE if smoke else FULL, folder)
    for failure in results.proof.failures if results.proof else []:
        say(f"the proof fails: {failure}")
    targets = report.targets(results)
    text, data = to_json(report.fields(results, targets)), folder / "results.json"
    replace_file(data, f"{text}\n".encode())
    if not smoke:
        say("Written: " + ", ".join(map(os.path.relpath, [data, *drawn])))
    print(text if as_json else
          "\n\n".join([results.machine, *report.tables(results), render_targets(targets)]))
    return 0 if smoke or all(target.met for target in
                             (targets if check else report.gates(results))) else 1


def main() -> NoReturn:
    parser = parser_for(__doc__)
    parser.add_argument("--check", action="store_true", help="fail on any missed target")
    parser.add_argument("--smoke", action="store_true", help="only show that everything runs")
    parser.add_argument("--json", action="store_true", help="print results.json, and no tables")
    options = parser.parse_args()
    run_main("bench", options.build / "bench",
            lambda dirs: bench(dirs, options.check, options.smoke, options.json))
