"""The overhead of a turn over real pipes, beside the floor, under several kinds of judge."""
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial

from nimbench import stats
from nimbench.outside.cpus import CPUS, PolicyRefused, busy_processes, without_preemption
from nimbench.outside.timer import Timer
from nimbench.outside.tools import Failure, progress, say
from nimbench.play import (FLOOR, GAME_NS, LONGEST_GAME, NIMBOT, WON_GAME, Play, clock_used,
                           first_turn, in_words, later_turns)
from nimbench.rounds import NEVER, Deadline, Effort, Samples, interleave
from nimbench.stats import Estimate

Played = dict[str, Samples[Play]]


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
WITH_RATIO = "p50", "p99", "first turn p50"


@dataclass(frozen=True)
class Latency:
    """Of one bot under one judge."""
    games: int
    turns: int
    ns: dict[str, float]  # by measure
    ratio_to_floor: dict[str, Estimate]  # by measure
    forfeit: str | None


Summary = dict[str, dict[str, Latency]]  # by judge, then by bot


def of_games(count: int) -> Effort:
    """A worst game means little unless every bot has as many, so under load the count is fixed."""
    return Effort(most_rounds=count, seconds=60, trials=1)


def play(timer: Timer, bots: Sequence[str], judge: Judge, effort: Effort, deadline: Deadline,
         max_clock_ns: float) -> Played:
    games = dict.fromkeys(bots, LONGEST_GAME)

    def trial(bot: str) -> Play:
        game = replace(games[bot], idle_ns=judge.idle_ns)
        own = timer.play(bot, game) if judge.busy else timer.player(bot, max_clock_ns)(game)
        if len(own.unless_forfeited().turns_ns) == 1:
            games[bot] = WON_GAME
        return own

    with (busy_processes(judge.busy, CPUS[judge.cpus - 1]), timer.on_cpus(judge.cpus),
          without_preemption(timer.pid) if judge.idle_ns else nullcontext()):
        played = interleave({bot: partial(trial, bot) for bot in bots}, effort, deadline)
    for bot, own in played.items():
        if own.forfeit and bot in (FLOOR, NIMBOT) and judge not in LOADS:
            raise Failure(f"{bot} forfeited a game: {own.forfeit}")
        if own.forfeit:
            say(f"note: {bot} forfeited a game ({judge.name}), and played no more: {own.forfeit}")
        if games[bot] == WON_GAME and judge == ONE_CPU:
            say(f"note: {bot} has only one turn from {in_words(LONGEST_GAME.start)}, so it plays "
                f"from {in_words(WON_GAME.start)}")
    return played


def play_under(timer: Timer, bots: Sequence[str], efforts: Mapping[Judge, Effort],
               deadline: Deadline = NEVER, max_clock_ns: float = GAME_NS) -> dict[Judge, Played]:
    """The judges share the time. Past the deadline, those with a load are left out."""
    by_judge = {}
    for done, (judge, effort) in enumerate(efforts.items()):
        if judge in LOADS and deadline.passed:
            say(f"note: no games with {judge.name}, since the time limit is reached")
            continue
        progress(f"the overhead of a turn: {judge.name}")
        try:
            by_judge[judge] = play(timer, bots, judge, effort,
                                   deadline.share(1 / (len(efforts) - done)), max_clock_ns)
        except PolicyRefused as cause:
            say(f"note: no rows for the {judge.name}, which needs SCHED_BATCH: {cause}")
    return by_judge


def plays_in(own: Samples[Play]) -> list[Play]:
    return [*own.untimed, *own.results, *([own.lost] if own.lost else [])]


def summarise(by_judge: Mapping[Judge, Played]) -> Summary:
    def latency(judge: Judge, bot: str, own: Samples[Play]) -> Latency:
        ns = {measure: stats.percentile(ordered, percent)
              for measure, (values, percent) in MEASURES.items()
              if (ordered := stats.pooled(own.of(values)))}
        floor = by_judge[judge][FLOOR]
        ratios = {measure: stats.ratio(own.of(values), floor.of(values), percent)
                  for measure, (values, percent) in MEASURES.items()
                  if measure in ns.keys() & WITH_RATIO and bot != FLOOR and judge not in LOADS}
        return Latency(len(own.results), sum(len(game.turns_ns) for game in own.results), ns,
                       ratios, own.forfeit)

    return {judge.name: {bot: latency(judge, bot, own) for bot, own in played.items()}
            for judge, played in by_judge.items()}


def under(summary: Summary, judges: Sequence[Judge]) -> Summary:
    return {judge.name: summary[judge.name] for judge in judges if judge.name in summary}


def forfeit_under_load(by_judge: Mapping[Judge, Played], bot: str) -> str | None:
    return next((f"{judge.name}: {played[bot].forfeit}" for judge, played in by_judge.items()
                 if judge.busy and played[bot].forfeit), None)
