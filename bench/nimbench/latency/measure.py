"""The steps of a `latency` run: each bot's worst game, the games under load, and the overhead."""
import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle

from nimbench.grade import with_retries
from nimbench.latency.evidence import IDLING, LOADS, ONE_CPU, Evidence, Timed
from nimbench.latency.worst_game import Seconds, costliest_games, find_worst_game
from nimbench.outcome import MOST_SECONDS_A_BOT, Coverage
from nimbench.outside.clock import NEVER, Deadline
from nimbench.outside.cpus import PolicyRefused, without_preemption
from nimbench.outside.rounds import Rounds, interleave
from nimbench.outside.timer import Timer
from nimbench.outside.tools import progress, say
from nimbench.play import (FLOOR, GAME_NS, LONGEST_GAME, NIMBOT, WON_GAME, Game, Play, Player,
                           in_words, is_forfeit)
from nimbench.search.fixed import Plan

ByBot = dict[str, list[Play]]


@dataclass(frozen=True)
class Limits:
    """In seconds for each bot, from its first game."""
    search: float
    fixed_games: float
    total: float


# The search's time is a choice: a longer one finds rarer games, and keeps the user waiting.
DEFAULT_LIMITS = Limits(search=60, fixed_games=MOST_SECONDS_A_BOT, total=MOST_SECONDS_A_BOT)
# --quick promises 40 s. That leaves 10 s to compile a bot, end its last game and draw the charts.
# The last 10 s of the 30 are for the harsher judge and the overhead.
QUICK_LIMITS = Limits(search=16, fixed_games=20, total=30)
LEAST_TOTAL_SECONDS = 5  # so that even `--seconds 0` shows every part of the report

# The time of each step that a pass does not need, as a share of the search's time. They are
# choices, which keep a default run of a fast bot under two minutes, or three with --load.
HARSHER_SEARCH_SHARE, OVERHEAD_SHARE, LOAD_SHARE = 1 / 2, 1 / 6, 4 / 3
HARSHER_SEARCH_SHARE_WITH_LOAD = 1 / 6  # the games under load do the same job
# Beside a user's bot, nimbot is only a baseline. It gets a short search, and no slow opponent.
BASELINE_SHARE, MOST_BASELINE_GAMES = 1 / 20, 100

FULL_OVERHEAD, QUICK_OVERHEAD = Rounds(300, seconds=4), Rounds(40, seconds=1, fewest_rounds=3)
# With each load. They are choices: more plays would meet a rarer stall, and take longer.
FULL_LOAD_PLAYS, QUICK_LOAD_PLAYS = 200, 5
IDLE_NS = 50_000  # long enough for the bot to go to sleep in its read


@dataclass(frozen=True)
class Settings:
    limits: Limits = DEFAULT_LIMITS
    max_clock_ns: float = GAME_NS
    load: bool = False
    quick: bool = False


def limits_for(seconds: float | None, quick: bool) -> Limits:
    """Returns the limits that --seconds and --quick set.

    With --seconds, the fixed games and the search share that time, and the later steps add theirs.
    """
    if seconds is None:
        return QUICK_LIMITS if quick else DEFAULT_LIMITS
    total = seconds * (1 + HARSHER_SEARCH_SHARE + OVERHEAD_SHARE)
    return Limits(search=seconds, fixed_games=seconds, total=max(total, LEAST_TOTAL_SECONDS))


def step_seconds(limits: Limits, load: bool = False) -> Seconds:
    share = HARSHER_SEARCH_SHARE_WITH_LOAD if load else HARSHER_SEARCH_SHARE
    return Seconds(limits.fixed_games, limits.search, harsher_search=share * limits.search)


def judged_bots(labels: Iterable[str]) -> list[str]:
    """Returns the bots that decide the run's outcome: the user's, or nimbot if there are none."""
    return [bot for bot in labels if bot not in (FLOOR, NIMBOT)] or [NIMBOT]


def players_of(timer: Timer, max_clock_ns: float = GAME_NS) -> dict[str, Player]:
    return {bot: with_retries(partial(timer.play, bot), max_clock_ns) for bot in timer.labels}


def time_turns(timer: Timer, players: Mapping[str, Player], rounds: Rounds,
               seconds: float = math.inf, limit: Deadline = NEVER) -> dict[str, ByBot]:
    """Returns rounds of the longest game, under a judge that never pauses and one that idles."""
    games = dict.fromkeys(players, LONGEST_GAME)

    def trial(bot: str, idle_ns: int) -> Play:
        play = players[bot](replace(games[bot], idle_ns=idle_ns))
        if len(play.turns_ns) == 1 and not play.forfeit and games[bot] != WON_GAME:
            say(f"note: {bot} has only one turn from {in_words(LONGEST_GAME.start)}, so it plays "
                f"from {in_words(WON_GAME.start)}")
            games[bot] = WON_GAME
            return trial(bot, idle_ns)
        return play

    timed = {}
    for name, idle_ns in (ONE_CPU, 0), (IDLING, IDLE_NS):
        if limit.passed:
            say(f"note: the time limit left no time for the overhead of a turn: {name}")
            continue
        progress(f"the overhead of a turn: {name}")
        try:
            with without_preemption(timer.pid) if idle_ns else nullcontext():
                timed[name] = interleave({bot: partial(trial, bot, idle_ns) for bot in players},
                                         rounds, limit.within(seconds / 2), is_forfeit)
        except PolicyRefused as cause:
            say(f"note: no rows for the {name}, which needs SCHED_BATCH: {cause}")
    return timed


def under_loads(players: Mapping[str, Player], games: Mapping[str, Sequence[Game]], rounds: int,
                deadline: Deadline, limit: Deadline = NEVER) -> dict[str, ByBot]:
    """Returns the bots' plays with each load. Each bot goes through its own games, in rounds.

    The loads share the time until `deadline`. A load gets one round even after that, but none once
    `limit` has passed.
    """
    def trial(bot: str, busy: int) -> partial[Play]:
        return partial(next, (players[bot](replace(game, busy=busy)) for game in cycle(games[bot])))

    timed = {}
    for done, name in enumerate(reversed(LOADS)):  # the likeliest to hurt first
        if limit.passed:
            break
        progress(f"under load: {name}")
        timed[name] = interleave({bot: trial(bot, LOADS[name]) for bot in games}, Rounds(rounds),
                                 deadline.share(1 / (len(LOADS) - done)), is_forfeit)
    return dict(reversed(timed.items()))


def with_timed_plays(evidence: Evidence, bot: str, timed: Timed, plan: Plan,
                     load: bool = False) -> Evidence:
    """Returns the evidence with the bot's plays for the overhead and under load added to it.

    The overhead is timed from 50 50. If the user chose the starts, only a forfeit there counts.
    """
    counted = [play for name, bots in timed.items() for play in bots.get(bot, [])
               if name in LOADS or play.forfeit or not plan.keeps_starts]
    loads = [Coverage("loads", len(timed.keys() & LOADS.keys()), len(LOADS))] if load else []
    return replace(evidence, plays=[*evidence.plays, *counted],
                   required=[*evidence.required, *loads])


def measure(timer: Timer, plan: Plan, settings: Settings) -> tuple[dict[str, Evidence], Timed]:
    """Returns the evidence on each bot but the floor, which knows one game; and the timed plays."""
    players, limits = players_of(timer, settings.max_clock_ns), settings.limits
    judged = judged_bots(players)
    timer.time_limit = limit = Deadline.after(limits.total * len(judged))
    search_seconds = limits.search * len(judged)

    evidence = {}
    if NIMBOT not in judged:
        games = plan.without_slow_opponents().games[:MOST_BASELINE_GAMES]
        seconds = step_seconds(replace(limits, search=BASELINE_SHARE * limits.search))
        evidence[NIMBOT] = find_worst_game(NIMBOT, players[NIMBOT], replace(plan, games=games),
                                           seconds, limit)
    for bot in judged:
        evidence[bot] = find_worst_game(bot, players[bot], plan,
                                        step_seconds(limits, settings.load),
                                        limit.within(limits.total))

    loaded = {}
    if settings.load:
        costliest = {bot: costliest_games([play for play in found.plays if not play.game.busy])
                     for bot, found in evidence.items()}
        deadline = limit.share(3 / 4).within(LOAD_SHARE * search_seconds)  # the overhead follows
        rounds = QUICK_LOAD_PLAYS if settings.quick else FULL_LOAD_PLAYS
        loaded = under_loads(players, costliest, rounds, deadline, limit)
    timed = time_turns(timer, players, QUICK_OVERHEAD if settings.quick else FULL_OVERHEAD,
                       OVERHEAD_SHARE * search_seconds, limit) | loaded
    return {bot: with_timed_plays(found, bot, timed, plan, settings.load)
            for bot, found in evidence.items()}, timed
