"""Counts of instructions, by valgrind's callgrind."""
import re
from pathlib import Path
from typing import NamedTuple

from nimbench.outside.clock import Deadline
from nimbench.outside.timer import TOOL_CLOCK_NS, Timer, with_long_clock
from nimbench.outside.tools import Command, Dirs, Failure, has_tool, progress, say
from nimbench.play import MAX_STONES, MS, Game

RECOUNT_FROM = 1.01  # half of the threshold for a change, so a smaller ratio decides nothing


class Dump(NamedTuple):
    """What one process ran since its dump before. The last dump is at its exit."""
    instructions: int
    functions: frozenset[str]


class Run(NamedTuple):
    instructions: int  # of the bot and its children
    processes: int
    turns: int


def command(out_file: object, *options: str) -> Command:
    """Returns the words that run a program under callgrind, whatever the user has configured."""
    return ["valgrind", "--command-line-only=yes", "--tool=callgrind", "--combine-dumps=yes",
            "--compress-strings=no", f"--callgrind-out-file={out_file}", *options]


def read_dumps(out_file: Path) -> list[Dump]:
    return [Dump(sum(map(int, re.findall(r"^totals: (\d+)", part, re.MULTILINE))),
                 frozenset(re.findall(r"^fn=([^@'\n]+)", part, re.MULTILINE)))
            for part in out_file.read_text(errors="replace").split("\npart:")[1:]]


def instructions_a_turn(dirs: Dirs, timer: Timer, bot: str, game: Game, hash_seed: int,
                        deadline: Deadline) -> float:
    """Returns the mean count of a game's later turns: a whole run, less one of a single turn."""
    def run(most_turns: int) -> Run:
        progress(f"counting instructions: {bot}")
        limit = ["timeout", "-s", "KILL", f"{max(deadline.seconds_left, 0) + 0.1:.2f}"]
        tool = command("%q{TMPDIR}/instructions.%p", "--quiet", "--trace-children=yes")
        started = timer.start(bot, with_long_clock(game), limit + tool,
                              {"PYTHONHASHSEED": str(hash_seed)})
        play = timer.finish(started, most_turns, TOOL_CLOCK_NS // MS // 3)
        if deadline.passed:
            raise Failure("the time limit is reached")
        if play.forfeit:
            raise Failure(f"valgrind could not run {bot}: {play.forfeit}")
        paths, total = list(dirs.scratch.glob("instructions.*")), 0
        for path in paths:
            total += sum(dump.instructions for dump in read_dumps(path))
            path.unlink()
        return Run(total, len(paths), len(play.turns_ns))

    whole, opening = run(MAX_STONES), run(1)
    if whole.processes != opening.processes:
        raise Failure(f"{bot} starts processes in its turns, which inherit callgrind's count")
    if whole.turns < 2 or not 0 < opening.instructions < whole.instructions:
        raise Failure(f"nothing was counted for {bot} after its first turn")
    return (whole.instructions - opening.instructions) / (whole.turns - 1)


def count_instructions(dirs: Dirs, timer: Timer, game: Game, most_counts: int,
                       deadline: Deadline) -> list[list[float]]:
    """Returns each bot's instructions a turn, as a list of counts.

    If the bots' counts differ, they are taken again with other seeds for Python's hashes.
    """
    counts: list[list[float]] = [[] for _ in timer.labels]
    try:
        for seed in range(most_counts if has_tool("valgrind", "instruction counts") else 0):
            new = [instructions_a_turn(dirs, timer, bot, game, seed, deadline)
                   for bot in timer.labels]
            counts = [[*earlier, count] for earlier, count in zip(counts, new)]
            if max(new) < RECOUNT_FROM * min(new):
                break
    except Failure as reason:
        say(f"note: no {'further ' * any(counts)}instruction counts, since {reason}")
    return counts
