"""Counts of instructions, by valgrind's callgrind."""
import re
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from nimbench.outside.timer import TOOL_CLOCK_NS, Timer, unhurried
from nimbench.outside.tools import Command, Dirs, Failure, has_tool, progress, say
from nimbench.play import MAX_STONES, MS, Forfeit, Game
from nimbench.rounds import Deadline

MOST_SECONDS = 120  # for all the counts of a comparison
RECOUNT_FROM = 1.01  # a smaller difference decides nothing


class Dump(NamedTuple):
    """What one process ran since its dump before. The last dump is at its exit."""
    instructions: int
    functions: frozenset[str]


class Run(NamedTuple):
    instructions: int  # of the bot and its children
    processes: int
    turns: int


def command(out_file: object, *options: str) -> Command:
    """What goes in front of a program. VALGRIND_OPTS and .valgrindrc do not reach it."""
    return ["valgrind", "--command-line-only=yes", "--tool=callgrind", "--combine-dumps=yes",
            "--compress-strings=no", f"--callgrind-out-file={out_file}", *options]


def read_dumps(out_file: Path) -> list[Dump]:
    return [Dump(sum(map(int, re.findall(r"^totals: (\d+)", part, re.MULTILINE))),
                 frozenset(re.findall(r"^fn=([^@'\n]+)", part, re.MULTILINE)))
            for part in out_file.read_text(errors="replace").split("\npart:")[1:]]


def count_instructions(dirs: Dirs, timer: Timer, bots: Sequence[str], game: Game,
                       deadline: Deadline) -> list[list[float]]:
    """For a turn of each bot, and twice if they differ. If there are none, a note says why."""
    deadline = min(deadline, Deadline.after(MOST_SECONDS))

    def run(bot: str, most_turns: int) -> Run:
        progress(f"counting instructions: {bot}")
        limit = ["timeout", "--signal=KILL", f"{max(deadline.left, 0) + 0.1:.2f}"]
        tool = command("%q{TMPDIR}/instructions.%p", "--quiet", "--trace-children=yes")
        try:
            timer.greet(bot, unhurried(game), limit + tool, {"PYTHONHASHSEED": "0"})
            play = timer.finish(most_turns, TOOL_CLOCK_NS // MS // 3)
        except Forfeit as forfeit:
            play = forfeit.play
        if deadline.passed:
            raise Failure("the time limit is reached")
        if play.forfeit:
            raise Failure(f"valgrind could not run {bot}: {play.forfeit}")
        paths, total = list(dirs.scratch.glob("instructions.*")), 0
        for path in paths:
            total += sum(dump.instructions for dump in read_dumps(path))
            path.unlink()
        return Run(total, len(paths), len(play.turns_ns))

    def a_turn(bot: str) -> float:
        """The mean over a game's later turns: its whole run, less a run that ends after one."""
        whole, opening = run(bot, MAX_STONES), run(bot, 1)
        if whole.processes != opening.processes:
            raise Failure(f"{bot} starts processes in its turns, which inherit callgrind's count")
        if whole.turns < 2 or not 0 < opening.instructions < whole.instructions:
            raise Failure(f"the game of {bot} gave none")
        return (whole.instructions - opening.instructions) / (whole.turns - 1)

    if not has_tool("valgrind", "instruction counts"):
        return []
    try:
        counts = [a_turn(bot) for bot in bots]
        if max(counts) < RECOUNT_FROM * min(counts):
            return [[count] for count in counts]
        time.sleep(1)  # or a bot that seeds its generator with the time could repeat by accident
        return [[count, a_turn(bot)] for bot, count in zip(bots, counts)]
    except Failure as reason:
        say(f"note: no instruction counts, since {reason}")
        return []
