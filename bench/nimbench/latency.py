"""nimbench latency: turns over real pipes, beside the floor, under several kinds of judge."""
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nimbench import chart, stats
from nimbench.rounds import Effort, Samples, clock_used, first_turn, interleave, later_turns
from nimbench.stats import Estimate
from nimbench.table import INTERVALS, duration, render, times
from nimbench.timer import FLOOR, GAME_NS, NIMBOT, Bots, Game, Timer, timer_for
from nimbench.tools import CPUS, Dirs, Failure, machine, printable, say, to_json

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

FULL, QUICK = Effort(most_rounds=150, seconds=6), Effort(most_rounds=8, seconds=1, fewest_rounds=3)
LOAD_GAMES = 200

# By their names in JSON: what is taken from a game, and which percentile of it.
MEASURES = {"p50": (later_turns, 50), "p99": (later_turns, 99), "p99.9": (later_turns, 99.9),
            "max": (later_turns, 100), "first turn p50": (first_turn, 50),
            "most clock": (clock_used, 100)}
# Those in the table, and the relative width of interval at which more games tell nothing new.
HEADINGS = {"p50": "Median turn", "p99": "99th percentile", "first turn p50": "Median first turn"}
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


def play(timer: Timer, bots: Sequence[str], judge: Judge, effort: Effort) -> Played:
    def game(bot: str, _: int) -> Game:
        return timer.play_long(bot, judge.idle_ns)

    with (busy_processes(judge.busy, CPUS[judge.cpus - 1]), timer.on_cpus(judge.cpus),
          without_preemption(timer.pid) if judge.idle_ns else nullcontext()):
        played = interleave({bot: partial(game, bot) for bot in bots}, effort,
                            None if judge in LOADS else is_precise)
    for bot, own in played.items():
        if own.forfeit and bot in (FLOOR, NIMBOT) and judge not in LOADS:
            raise Failure(f"{bot} forfeited a game: {own.forfeit}")
        if own.forfeit:
            say(f"note: {bot} forfeited a game ({judge.name}), and played no more: {own.forfeit}")
    return played


def summarise(played: Played, ratios: Sequence[str] = tuple(HEADINGS)) -> dict[str, Latency]:
    def latency(bot: str, own: Samples[Game]) -> Latency:
        ns = {measure: stats.percentile(ordered, percent)
              for measure, (values, percent) in MEASURES.items()
              if (ordered := stats.pooled(own.of(values)))}
        return Latency(len(own.results), sum(len(game.turns_ns) for game in own.results), ns,
                       {measure: ratio_to_floor(played, bot, measure) for measure in ratios
                        if measure in ns and bot != FLOOR}, own.forfeit)
    return {bot: latency(bot, own) for bot, own in played.items()}


def under_load(timer: Timer, bots: Sequence[str], games: int) -> Summary:
    """A worst game means little unless every bot has as many, so here the count is fixed."""
    effort = Effort(most_rounds=games, seconds=60, trials=1)
    return {judge.name: summarise(play(timer, bots, judge, effort), ratios=())
            for judge in LOADS}


def turns_table(summary: Summary) -> str:
    def cell(own: Latency, measure: str) -> str:
        ratio = own.ratio_to_floor.get(measure)
        return (duration(own.ns[measure]) if measure in own.ns else "") + (
            f" {times(ratio)}" if ratio else "")

    return render([["Judge", "Bot", *HEADINGS.values(), "Worst game"]] + [
        [judge, bot, *(cell(own, measure) for measure in HEADINGS),
         "forfeit" if own.forfeit else f"{own.ns['most clock'] / GAME_NS:.2%}"]
        for judge, bots in summary.items() for bot, own in bots.items()]) + (
        f"\n\nRatios are to the floor. {INTERVALS} The worst game is a share of the clock.")


def load_table(summary: Summary) -> str:
    bots = next(iter(summary.values()))
    games = min(own[FLOOR].games for own in summary.values())
    return render([[f"Worst of {games} games", *summary]] + [
        [bot, *("forfeit" if own[bot].forfeit else duration(own[bot].ns["most clock"])
                for own in summary.values())] for bot in bots])


def draw_turns(played: Played, picture: Path) -> bool:
    return chart.draw_latency({bot: stats.pooled(own.of(later_turns))
                               for bot, own in played.items()}, picture)


def draw_load(summary: Summary, picture: Path) -> bool:
    curves: dict[str, list[tuple[float, float]]] = {}
    for judge in LOADS:
        for bot, own in summary[judge.name].items():
            if not own.forfeit:
                curves.setdefault(bot, []).append((judge.busy, own.ns["most clock"]))
    return chart.draw_load(curves, picture)


def forfeits(summary: Summary) -> int:
    return sum(own.forfeit is not None for bots in summary.values() for own in bots.values())


def command(dirs: Dirs, bots: Bots, folder: Path, load: bool, quick: bool, as_json: bool) -> int:
    if not folder.is_dir():
        raise Failure(f"--charts needs a folder, and '{folder}' is none")
    effort = QUICK if quick else FULL
    with timer_for(dirs, bots) as timer:
        played = {judge: play(timer, list(bots), judge, effort) for judge in (ONE_CPU, IDLING)}
        loaded = under_load(timer, list(bots), 5 if quick else LOAD_GAMES) if load else {}
    unloaded = {judge.name: summarise(own) for judge, own in played.items()}

    turns_chart, load_chart = folder / "nimbench-latency.png", folder / "nimbench-load.png"
    charts = [str(turns_chart)] if draw_turns(played[ONE_CPU], turns_chart) else []
    if load and draw_load(loaded, load_chart):
        charts.append(str(load_chart))
    if as_json:
        print(to_json({"machine": machine(), "charts": charts, "bots": [
            {"name": bot, "judges": {judge: own[bot] for judge, own in (unloaded | loaded).items()}}
            for bot in bots]}))
    else:
        print(machine(), turns_table(unloaded), *([load_table(loaded)] if load else []), sep="\n\n")
        for path in charts:
            print(f"Written: {printable(path)}")
    return 1 if forfeits(unloaded | loaded) else 0
