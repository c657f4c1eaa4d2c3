"""Whole runs of commands, timed by hyperfine."""
import json
import shlex
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from nimbench.stats import Rounds
from nimbench.timer import HANDSHAKE_NS, Forfeit, Timer
from nimbench.tools import CPUS, Command, Dirs, Failure, has_tool, on_cpus, printable, run, say

# What is left of a short run can be nothing, once an estimate of the shell's time is taken off.
SHORTEST_NS = 1000


@cache
def can_skip_the_shell() -> bool:
    """From version 1.13. Before it, a command also needs two runs."""
    able = "--shell=none" in run(["hyperfine", "--help"])
    if not able:
        say("note: this hyperfine has no -N, so it starts a shell and subtracts its time; "
            "whole runs of under 5 ms are rough")
    return able


def with_stdin(dirs: Dirs, command: Command, stdin: Path, seconds: float) -> Command:
    """The command with a file as its stdin and a time limit, and no shell."""
    return [dirs.tool("with_stdin"), f"{seconds:.0f}", str(stdin), *command]


def time_commands(dirs: Dirs, commands: Sequence[Command], rounds: int, runs: int) -> list[Rounds]:
    """Nanoseconds, for each command. Short rounds spread any drift over all of them."""
    export = dirs.scratch / "hyperfine.json"
    flags = ["-N", f"--runs={runs}"] if can_skip_the_shell() else [f"--runs={max(runs, 2)}"]
    times: list[list[list[float]]] = [[] for _ in commands]
    for _ in range(rounds):
        run(["hyperfine", *flags, "--style=none", f"--export-json={export}",
             *map(shlex.join, commands)])
        for own, result in zip(times, json.loads(export.read_text())["results"]):
            own.append([max(1e9 * seconds, SHORTEST_NS) for seconds in result["times"]])
    return list(times)


def exits_cleanly(timer: Timer, bot: str) -> bool:
    try:
        timer.greet(bot, "1")
    except Forfeit:
        return False
    return timer.finish().clean


def can_be_timed(timer: Timer, bot: str) -> bool:
    """If not, a note says why. hyperfine would leave behind the children of a bot that hangs."""
    if any(printable(word) != word for word in timer.commands[bot]):
        say(f"note: no whole run for {bot}, since hyperfine cannot take its name")
    elif not exits_cleanly(timer, bot):
        say(f"note: no whole run for {bot}: no clean exit when the game is over")
    else:
        return True
    return False


def whole_runs(dirs: Dirs, timer: Timer, bots: Sequence[str], rounds: int,
               runs: int) -> dict[str, Rounds]:
    """From spawn to exit on one CPU, for those that exit with status 0 when the game is over."""
    if not has_tool("hyperfine", "whole runs"):
        return {}
    game = dirs.scratch / "shortest-game"
    game.write_text(timer.shortest_game)
    commands = {bot: with_stdin(dirs, timer.commands[bot], game, 2 * HANDSHAKE_NS / 1e9)
                for bot in bots if can_be_timed(timer, bot)}
    try:
        with on_cpus(CPUS[:1]):
            return dict(zip(commands, time_commands(dirs, list(commands.values()), rounds, runs)))
    except Failure as failure:
        say(f"note: no whole runs: {failure}")
        return {}
