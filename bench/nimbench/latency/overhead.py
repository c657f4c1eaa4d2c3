"""The overhead of a turn over real pipes, beside the floor, under several kinds of judge."""
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial

from nimbench import stats
from nimbench.rounds import (NEVER, Deadline, Effort, Samples, clock_used, first_turn, interleave,
                             later_turns)
from nimbench.stats import Estimate
from nimbench.timer import FLOOR, NIMBOT, Game, Timer
from nimbench.tools import CPUS, Failure, progress, say

Played = dict[str, Samples[Game]]


@dataclass(frozen=True)
class Judge:
    name: str
    cpus: int = 1  # that it shares with the bot
    idle_ns: int = 0  # before each turn
    busy: int = 0  # processes that spin meanwhile, on the last of those CPUs


ONE_CPU = Judge("one CPU")
IDLING = Judge("idling judge", idle_ns=50_000)
LOADS = [Judge(f"{count} busy", busy=count) for count in (0, 1, 4, 8)]

FULL, QUICK = Effort(most_rounds=150, seconds=4), Effort(most_rounds=8, seconds=1, fewest_rounds=3)
LOAD_GAMES = 200

# By their names in JSON: what is taken from a game, and which percentile of it.
MEASURES = {"p50": (later_turns, 50), "p99": (later_turns, 99), "p99.9": (later_turns, 99.9),
            "max": (later_turns, 100), "first turn p50": (first_turn, 50),
            "most clock": (clock_used, 100)}
# Those with a ratio to the floor, and the width of interval at which more games tell nothing new.
WIDTHS = {"p50": 0.01, "p99": 0.1, "first turn p50": 0.02}

# It ends by itself if this process is killed.
SPIN = """\
import os, sys
print(flush=True)
while os.getppid() == int(sys.argv[1]):
    sum(range(10**6))
"""


@dataclass(frozen=True)
class Latency:
    """Of one bot under one judge."""
    games: int
    turns: int
    ns: dict[str, float]  # by measure
    ratio_to_floor: dict[str, Estimate]  # by measure
    forfeit: str | None


Summary = dict[str, dict[str, Latency]]  # by judge, then by bot


@contextmanager
def busy_processes(count: int, cpu: int) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(count):
            spinner = stack.enter_context(subprocess.Popen(
                [sys.executable, "-c", SPIN, str(os.getpid())], stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL))
            stack.callback(spinner.kill)
            assert spinner.stdout
            spinner.stdout.readline()
            os.sched_setaffinity(spinner.pid, [cpu])
        yield


@contextmanager
def without_preemption(pid: int) -> Iterator[None]:
    """Until the end, neither the process nor its children take the CPU from whoever wakes them.

    After a sleep, Linux decides that by who has had more CPU time. A slower bot can then get the
    shorter path through the kernel, and seem to beat the floor by a fifth.
    """
    policy, priority = os.sched_getscheduler(pid), os.sched_getparam(pid)
    os.sched_setscheduler(pid, os.SCHED_BATCH, os.sched_param(0))
    try:
        yield
    finally:
        os.sched_setscheduler(pid, policy, priority)


def ratio_to_floor(played: Played, bot: str, measure: str) -> Estimate:
    values, percent = MEASURES[measure]
    return stats.ratio(played[bot].of(values), played[FLOOR].of(values), percent)


def is_precise(played: Played) -> bool:
    """A hundredth matters only near the floor, so the slower bots keep nobody waiting."""
    ratios = ((ratio_to_floor(played, bot, measure), width) for bot, own in played.items()
              if bot != FLOOR and not (own.forfeit or played[FLOOR].forfeit)
              for measure, width in WIDTHS.items() if any(own.of(MEASURES[measure][0])))
    return all(ratio.relative_width < width + abs(ratio.value - 1) / 5 for ratio, width in ratios)


def of_games(count: int) -> Effort:
    """A worst game means little unless every bot has as many, so under load the count is fixed."""
    return Effort(most_rounds=count, seconds=60, trials=1)


def play(timer: Timer, bots: Sequence[str], judge: Judge, effort: Effort,
         deadline: Deadline) -> Played:
    def game(bot: str, _: int) -> Game:
        return timer.play_long(bot, judge.idle_ns)

    with (busy_processes(judge.busy, CPUS[judge.cpus - 1]), timer.on_cpus(judge.cpus),
          without_preemption(timer.pid) if judge.idle_ns else nullcontext()):
        played = interleave({bot: partial(game, bot) for bot in bots}, effort,
                            None if judge in LOADS else is_precise, deadline=deadline)
    for bot, own in played.items():
        if own.forfeit and bot in (FLOOR, NIMBOT) and judge not in LOADS:
            raise Failure(f"{bot} forfeited a game: {own.forfeit}")
        if own.forfeit:
            say(f"note: {bot} forfeited a game ({judge.name}), and played no more: {own.forfeit}")
    return played


def play_under(timer: Timer, bots: Sequence[str], efforts: Mapping[Judge, Effort],
               deadline: Deadline = NEVER) -> dict[Judge, Played]:
    """The judges share the time. Past the deadline, those with a load are left out."""
    by_judge = {}
    for done, (judge, effort) in enumerate(efforts.items()):
        if judge in LOADS and deadline.passed:
            say(f"note: no games with {judge.name}, since the time limit is reached")
            continue
        progress(f"the overhead of a turn: {judge.name}")
        try:
            by_judge[judge] = play(timer, bots, judge, effort,
                                   deadline.share(1 / (len(efforts) - done)))
        except PermissionError:
            say(f"note: no rows for the {judge.name}, which may not leave this scheduling policy")
    return by_judge


def summarise(by_judge: Mapping[Judge, Played]) -> Summary:
    def latency(judge: Judge, bot: str, own: Samples[Game]) -> Latency:
        ns = {measure: stats.percentile(ordered, percent)
              for measure, (values, percent) in MEASURES.items()
              if (ordered := stats.pooled(own.of(values)))}
        ratios = {measure: ratio_to_floor(by_judge[judge], bot, measure) for measure in WIDTHS
                  if measure in ns and bot != FLOOR and judge not in LOADS}
        return Latency(len(own.results), sum(len(game.turns_ns) for game in own.results), ns,
                       ratios, own.forfeit)

    return {judge.name: {bot: latency(judge, bot, own) for bot, own in played.items()}
            for judge, played in by_judge.items()}


def under(summary: Summary, judges: Sequence[Judge]) -> Summary:
    return {judge.name: summary[judge.name] for judge in judges if judge.name in summary}
