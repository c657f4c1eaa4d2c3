"""Whole runs of commands, timed by hyperfine."""
import fcntl
import json
import os
import shlex
import signal
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from nimbench import procfs
from nimbench.stats import Rounds
from nimbench.timer import HANDSHAKE_NS, Forfeit, Timer
from nimbench.tools import CPUS, Command, Dirs, Failure, has_tool, on_cpus, printable, run, say

# What is left of a short run can be nothing, once an estimate of the shell's time is taken off.
SHORTEST_NS = 1000
LIMIT_SECONDS = 2 * HANDSHAKE_NS / 1e9  # for a bot's whole run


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


def time_round(dirs: Dirs, commands: Sequence[Command], runs: int) -> list[list[float] | None]:
    """The nanoseconds of each command's runs; None if any ended with a status other than 0."""
    export = dirs.scratch / "hyperfine.json"
    flags = ["-N", f"--runs={runs}"] if can_skip_the_shell() else [f"--runs={max(runs, 2)}"]
    run_in_own_group(["hyperfine", *flags, "--ignore-failure", "--style=none",
                      f"--export-json={export}", *map(shlex.join, commands)],
                     dirs.scratch / "hyperfine.log")
    return [[max(1e9 * seconds, SHORTEST_NS) for seconds in result["times"]]
            if all(status == 0 for status in result["exit_codes"]) else None
            for result in json.loads(export.read_text())["results"]]


def time_commands(dirs: Dirs, commands: Sequence[Command], rounds: int, runs: int) -> list[Rounds]:
    """Nanoseconds, for each command. Short rounds spread any drift over all of them."""
    times: list[list[list[float]]] = [[] for _ in commands]
    for _ in range(rounds):
        for command, rounds_ns, ns in zip(commands, times, time_round(dirs, commands, runs)):
            if ns is None:
                raise Failure(f"a timed command failed: {shlex.join(command)}")
            rounds_ns.append(ns)
    return list(times)


def note_unclean(bot: str) -> None:
    say(f"note: no whole run for {bot}: no clean exit when the game is over")


def batches_of(timer: Timer, bots: Sequence[str]) -> list[list[str]]:
    """The bots that hyperfine can time, in lists that may share one run of it.

    A bot's children live until that run ends, so a bot that has any gets a run to itself.
    """
    shared: list[str] = []
    batches = [shared]
    for bot in bots:
        if any(printable(word) != word for word in timer.commands[bot]):
            say(f"note: no whole run for {bot}, since hyperfine cannot take its name")
            continue
        try:
            has_children = len(procfs.group(timer.greet(bot, "1").pid)) > 1
        except Forfeit:
            note_unclean(bot)
            continue
        if not timer.finish().clean:
            note_unclean(bot)
        elif has_children:
            batches.append([bot])
        else:
            shared.append(bot)
    return batches


def whole_runs(dirs: Dirs, timer: Timer, bots: Sequence[str], rounds: int,
               runs: int) -> dict[str, Rounds]:
    """From spawn to exit on one CPU, for those that exit with status 0 when the game is over."""
    if not has_tool("hyperfine", "whole runs"):
        return {}
    game = dirs.scratch / "shortest-game"
    game.write_text(timer.shortest_game)
    batches = batches_of(timer, bots)
    times: dict[str, list[list[float]]] = {bot: [] for batch in batches for bot in batch}

    def add_round(batch: list[str]) -> None:
        commands = [with_stdin(dirs, timer.commands[bot], game, LIMIT_SECONDS) for bot in batch]
        for bot, ns in zip(batch, time_round(dirs, commands, runs)):
            if ns is None:
                note_unclean(bot)
                del times[bot]
            else:
                times[bot].append(ns)

    try:
        with on_cpus(CPUS[:1]):
            for batch in batches * rounds:
                if sound := [bot for bot in batch if bot in times]:
                    add_round(sound)
    except Failure as failure:
        say(f"note: no whole runs: {failure}")
        return {}
    return dict(times)
