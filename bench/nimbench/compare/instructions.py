"""The instructions that a bot runs in a turn, by callgrind."""
import math
import time
from dataclasses import dataclass, replace

from nimbench import callgrind
from nimbench.compare.verdict import SAME, UNCLEAR, Comparison, verdict
from nimbench.rounds import Deadline
from nimbench.stats import exactly
from nimbench.timer import ALL_TURNS, TOOL_LIMIT_MS, Forfeit, Timer
from nimbench.tools import Dirs, has_tool, progress, say

THRESHOLD = 0.02
REPEATS_WITHIN = 0.001
MOST_SECONDS = 120  # for all the counts


class NoCount(Exception):
    """Says why."""


@dataclass(frozen=True)
class Run:
    instructions: int  # of the bot and its children
    processes: int
    turns: int


@dataclass(frozen=True)
class Counter:
    dirs: Dirs
    timer: Timer
    start: str
    deadline: Deadline

    def run(self, bot: str, most_turns: int) -> Run:
        progress(f"counting instructions: {bot}")
        limit = ["timeout", "--signal=KILL", f"{max(self.deadline.left, 0) + 0.1:.2f}"]
        try:
            self.timer.greet(bot, self.start, limit_ms=TOOL_LIMIT_MS,
                             environment={"PYTHONHASHSEED": "0"},
                             tool=limit + callgrind.command("%q{TMPDIR}/instructions.%p", "--quiet",
                                                            "--trace-children=yes"))
            game = self.timer.finish(most_turns, TOOL_LIMIT_MS // 3)
        except Forfeit as forfeit:
            game = forfeit.game
        if self.deadline.passed:
            raise NoCount("the time limit is reached")
        if game.forfeit:
            raise NoCount(f"valgrind could not run {bot}: {game.forfeit}")
        paths, total = list(self.dirs.scratch.glob("instructions.*")), 0
        for path in paths:
            total += sum(dump.instructions for dump in callgrind.read_dumps(path))
            path.unlink()
        return Run(total, len(paths), len(game.turns_ns))

    def a_turn(self, bot: str) -> float:
        """The mean over a game's later turns: its whole run, less a run that ends after one."""
        whole, opening = self.run(bot, ALL_TURNS), self.run(bot, 1)
        if whole.processes != opening.processes:
            raise NoCount(f"{bot} starts processes in its turns, which inherit callgrind's count")
        if whole.turns < 2 or not 0 < opening.instructions < whole.instructions:
            raise NoCount(f"the game of {bot} gave none")
        return (whole.instructions - opening.instructions) / (whole.turns - 1)

    def repeats(self, bot: str, count: float) -> bool:
        return math.isclose(self.a_turn(bot), count, rel_tol=REPEATS_WITHIN)


def compared(counter: Counter, old: str, new: str) -> Comparison:
    counts = {bot: counter.a_turn(bot) for bot in (old, new)}
    ratio = exactly(counts[new] / counts[old])
    row = Comparison("instructions a turn", "instructions", counts[old], counts[new], ratio,
                     THRESHOLD, verdict(ratio, THRESHOLD))
    if row.verdict == SAME:
        return row
    time.sleep(1)  # or a bot that seeds its generator with the time could repeat by accident
    for bot, count in counts.items():
        if not counter.repeats(bot, count):
            say(f"note: instructions do not decide, since the count of {bot} does not repeat")
            return replace(row, verdict=UNCLEAR)
    return row


def rows(dirs: Dirs, timer: Timer, old: str, new: str, start: str,
         deadline: Deadline) -> list[Comparison]:
    """One row, or else a note says why not."""
    if not has_tool("valgrind", "instruction counts"):
        return []
    try:
        return [compared(Counter(dirs, timer, start, min(deadline, Deadline.after(MOST_SECONDS))),
                         old, new)]
    except NoCount as reason:
        say(f"note: no instruction counts, since {reason}")
        return []
