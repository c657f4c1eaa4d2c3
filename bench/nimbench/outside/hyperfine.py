"""Whole runs of commands, timed by hyperfine 1.13 or later."""
import json
import shlex
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from nimbench.outside.rounds import Rounds, interleave
from nimbench.outside.tools import Command, Dirs, Failure, run

UNCLEAN = "no clean exit when its input is over"


def with_stdin(dirs: Dirs, command: Command, stdin: Path, seconds: float) -> Command:
    """Returns the command with a file as its stdin and a time limit. It needs no shell."""
    return [dirs.tool("with_stdin"), f"{seconds:.0f}", str(stdin), *command]


def runs_in(result: dict[str, Any]) -> list[tuple[float, int | None]]:
    """Returns the seconds and the exit status of each run in hyperfine's result."""
    if "measurements" in result:  # from version 2
        return [(measured["time_wall_clock"]["value"], measured["exit_code"])
                for measured in result["measurements"]]
    return list(zip(result["times"], result["exit_codes"]))


def time_runs(dirs: Dirs, command: Command, runs: int,
              runner: Callable[[Command], object] = run) -> list[float]:
    """Returns the nanoseconds that each of so many runs of the command took."""
    export = dirs.scratch / "hyperfine.json"
    runner(["hyperfine", "-N", f"--runs={runs}", "--ignore-failure", "--style=none",
            f"--export-json={export}", shlex.join(command)])
    try:
        seconds, statuses = zip(*runs_in(json.loads(export.read_text())["results"][0]))
        if set(statuses) != {0}:
            raise Failure(UNCLEAN)
        return [1e9 * each for each in seconds]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise Failure(f"hyperfine's export cannot be read: {error!r}") from error


def time_commands(dirs: Dirs, commands: Sequence[Command], rounds: int,
                  runs: int = 1) -> list[list[float]]:
    """Returns, for each command, its mean time in each round."""
    trials = {index: partial(time_runs, dirs, command, runs)
              for index, command in enumerate(commands)}
    return [[sum(ns) / runs for ns in results]
            for results in interleave(trials, Rounds(rounds)).values()]
