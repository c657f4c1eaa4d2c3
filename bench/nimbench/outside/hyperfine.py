"""Whole runs of commands, timed by hyperfine."""
import fcntl
import json
import os
import shlex
import signal
import subprocess
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from nimbench.outside.cpus import CPUS, on_cpus
from nimbench.outside.timer import Timer
from nimbench.outside.tools import Command, Dirs, Failure, has_tool, run, say
from nimbench.play import HANDSHAKE_NS, Forfeit, Game
from nimbench.stats import Rounds

# What is left of a short run can be nothing, once an estimate of the shell's time is taken off.
SHORTEST_NS = 1000
LIMIT_SECONDS = 2 * HANDSHAKE_NS / 1e9  # for a bot's whole run
UNCLEAN = "no clean exit when its input is over"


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


def run_in_own_group(command: Command, log: Path) -> None:
    """Then kills whatever it has left running, as the arena does, and even if we are killed.

    When either end of the pipe closes, the kernel sends SIGKILL to the owner of the other.
    """
    with (log.open("w") as output,
          subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output,
                           preexec_fn=os.setpgrp) as process):
        lifeline = os.pipe()
        try:
            for end in lifeline:
                fcntl.fcntl(end, fcntl.F_SETOWN, -process.pid)
                fcntl.fcntl(end, fcntl.F_SETSIG, signal.SIGKILL)
                fcntl.fcntl(end, fcntl.F_SETFL, os.O_ASYNC)
            process.wait()
        finally:
            for end in lifeline:
                os.close(end)
    if process.returncode != 0:
        raise Failure(f"{command[0]} failed: {log.read_text(errors='replace').strip()}")


def runs_in(result: dict[str, Any]) -> list[tuple[float, int | None]]:
    """The seconds and the exit status of each."""
    if "measurements" in result:  # from version 2
        return [(own["time_wall_clock"]["value"], own["exit_code"])
                for own in result["measurements"]]
    return list(zip(result["times"], result["exit_codes"]))


def time_runs(dirs: Dirs, command: Command, runs: int) -> list[float]:
    """In nanoseconds. A command's children live until its last run ends."""
    export = dirs.scratch / "hyperfine.json"
    flags = ["-N", f"--runs={runs}"] if can_skip_the_shell() else [f"--runs={max(runs, 2)}"]
    run_in_own_group(["hyperfine", *flags, "--ignore-failure", "--style=none",
                      f"--export-json={export}", shlex.join(command)],
                     dirs.scratch / "hyperfine.log")
    try:
        seconds, statuses = zip(*runs_in(json.loads(export.read_text())["results"][0]))
        if set(statuses) != {0}:
            raise Failure(UNCLEAN)
        return [max(1e9 * own, SHORTEST_NS) for own in seconds]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise Failure(f"hyperfine's export cannot be read: {error!r}") from error


def time_commands(dirs: Dirs, commands: Sequence[Command], rounds: int, runs: int) -> list[Rounds]:
    """For each command. Short rounds spread any drift over all of them."""
    return list(zip(*([time_runs(dirs, own, runs) for own in commands] for _ in range(rounds))))


def exits_cleanly(timer: Timer, bot: str) -> bool:
    with suppress(Forfeit):
        timer.greet(bot, Game((1,)))
        return timer.finish().clean
    return False


def whole_runs(dirs: Dirs, timer: Timer, bots: Iterable[str], rounds: Iterable[int],
               runs: int) -> dict[str, Rounds]:
    """From spawn to exit on one CPU, for those that exit with status 0 when the game is over."""
    if not has_tool("hyperfine", "whole runs"):
        return {}
    game = dirs.scratch / "shortest-game"
    game.write_text(timer.shortest_game)
    times: dict[str, list[list[float]]] = {bot: [] for bot in bots}
    with on_cpus(CPUS[:1]):
        for bot in (bot for _ in rounds for bot in list(times)):
            try:
                # The timer gives up on a bot that lingers far sooner than hyperfine would.
                if not times[bot] and not exits_cleanly(timer, bot):
                    raise Failure(UNCLEAN)
                command = with_stdin(dirs, timer.commands[bot], game, LIMIT_SECONDS)
                times[bot].append(time_runs(dirs, command, runs))
            except Failure as failure:
                say(f"note: no whole run for {bot}: {failure}")
                del times[bot]
    return dict(times)
