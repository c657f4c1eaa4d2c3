"""Searches for each bot's worst game, plays its costliest games harder, and times its turns."""
import math
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice

from nimbench.grade import ABOUT_AS_MUCH, WARNING_SHARE, with_retries
from nimbench.latency.evidence import IDLING, LOADS, ONE_CPU, Evidence, Timed
from nimbench.outside.clock import NEVER, Deadline
from nimbench.outside.cpus import PolicyRefused, without_preemption
from nimbench.outside.rounds import Rounds, interleave
from nimbench.outside.timer import Timer
from nimbench.outside.tools import counting, progress, say
from nimbench.play import (FLOOR, GAME_NS, LONGEST_GAME, MS, NIMBOT, WON_GAME, Game, Play, Player,
                           in_words, is_forfeit, positions_below)
from nimbench.search.climb import search
from nimbench.search.fixed import Plan
from nimbench.worst import clock_ns, keep_worst, search_score, best_per_game

ByBot = dict[str, list[Play]]

# Of a bot's search. With all that follows it, --quick ends within 40.
FULL_SECONDS, QUICK_SECONDS = 60, 16
HARSHER_SHARE, OVERHEAD_SHARE = 1 / 2, 1 / 6  # beside that
BASELINE_SHARE = 1 / 20  # for nimbot's search, beside a user's bot
QUICK_LIMIT, FULL_LIMIT = 2, 3  # after so many searches' time, no further kind of judge is tried

MOST_TRIES_AGAIN, MOST_HARSHER_GAMES = 4, 200
HARSHER_LAG_MS = 1  # as from a judge that rounds each turn up
# A bot that gets so many times the CPU of the load has several threads at work.
UNHALVED_FACTOR, MOST_BUSY = 1.4, 64

FULL_OVERHEAD, QUICK_OVERHEAD = Rounds(300, seconds=4), Rounds(40, seconds=1, fewest_rounds=3)
IDLE_NS = 50_000
FULL_LOAD_GAMES, QUICK_LOAD_GAMES = 200, 5


@dataclass(frozen=True)
class Settings:
    seconds: float = FULL_SECONDS
    max_clock_ns: float = GAME_NS
    load: bool = False
    quick: bool = False


def players_of(timer: Timer, max_clock_ns: float = GAME_NS) -> dict[str, Player]:
    return {bot: with_retries(partial(timer.play, bot), max_clock_ns) for bot in timer.labels}


def costliest_games(plays: Sequence[Play]) -> list[Game]:
    """The costliest, that of the slowest turn, and then one for each length and count of heaps.

    Games in which a bot budgets its clock must not hide the others. So all that take half the clock
    rank alike, and of those the ones that leave the most to search come first.
    """
    half_ns = WARNING_SHARE * GAME_NS
    slowest = max(plays, key=lambda play: play.slowest_turn_ns)
    plays = sorted(plays, key=lambda play: positions_below(play.game.start), reverse=True)
    by_length = best_per_game((play for play in plays if play.clock_ns >= half_ns),
                       partial(search_score, most_ns=half_ns), lambda play: play.clock_ns // (100 * MS))
    by_heaps = best_per_game(plays, partial(search_score, most_ns=half_ns), lambda play: len(play.game.start))
    chosen = max(plays, key=search_score), slowest, *by_length, *by_heaps
    return list(dict.fromkeys(play.game for play in chosen))


def play_harsher(player: Player, game: Game) -> Play:
    """With lag and half the CPU. That takes a busy process for each thread that the bot runs."""
    play = player(replace(game, lag_ms=HARSHER_LAG_MS, busy=1))
    while (not play.forfeit and play.game.busy < MOST_BUSY and play.clock_ns > GAME_NS / 4
           and (factor := play.cpu_ns / max(play.load_ns, 1)) > UNHALVED_FACTOR):
        busy = max(round(play.game.busy * factor), play.game.busy + 1)
        play = player(replace(play.game, busy=min(busy, MOST_BUSY)))
    return play


def searched(bot: str, player: Player, plan: Plan, seconds: float) -> Evidence:
    """The search, its costliest game again, and then a search under the harsher judge."""
    deadline = Deadline.after((1 + HARSHER_SHARE) * seconds)
    plays, games = keep_worst(counting(bot, Deadline.after(seconds).cut(search(player, plan))))
    costliest = max(plays, key=clock_ns)
    for _ in deadline.cut(range(MOST_TRIES_AGAIN)):  # a bot that moves at random may need a few
        plays.append(again := player(costliest.game))
        if again.clock_ns >= ABOUT_AS_MUCH * costliest.clock_ns:
            break
    if not any(map(is_forfeit, plays)):
        harsher = search(partial(play_harsher, player), replace(plan, games=costliest_games(plays)))
        plays += counting(f"{bot}, harsher", deadline.cut(islice(harsher, MOST_HARSHER_GAMES)))
    return Evidence(plays, games, len(plan.games))


def time_turns(timer: Timer, players: Mapping[str, Player], effort: Rounds,
               seconds: float = math.inf, limit: Deadline = NEVER) -> dict[str, ByBot]:
    """Rounds of the longest game: under a judge that never pauses, and under one that idles."""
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
    for name, idle_ns in limit.cut([(ONE_CPU, 0), (IDLING, IDLE_NS)]):
        progress(f"the overhead of a turn: {name}")
        try:
            with without_preemption(timer.pid) if idle_ns else nullcontext():
                timed[name] = interleave({bot: partial(trial, bot, idle_ns) for bot in players},
                                         effort, Deadline.after(seconds / 2), is_forfeit)
        except PolicyRefused as cause:
            say(f"note: no rows for the {name}, which needs SCHED_BATCH: {cause}")
    return timed


def under_loads(players: Mapping[str, Player], games: Mapping[str, Sequence[Game]], rounds: int,
                deadline: Deadline) -> dict[str, ByBot]:
    """Each bot plays its games in turn. A worst game means little unless all play as many."""
    def trial(bot: str, busy: int) -> partial[Play]:
        return partial(next, (players[bot](replace(game, busy=busy)) for game in cycle(games[bot])))

    timed = {}
    for done, name in enumerate(deadline.cut(reversed(LOADS))):  # the likeliest to hurt first
        progress(f"under load: {name}")
        timed[name] = interleave({bot: trial(bot, LOADS[name]) for bot in games}, Rounds(rounds),
                                 deadline.share(1 / (len(LOADS) - done)), is_forfeit)
    return dict(reversed(timed.items()))


def with_timed(evidence: Evidence, bot: str, timed: Timed, plan: Plan) -> Evidence:
    """The timed plays count too. If the user chose other starts, only a forfeit from 50 50 does."""
    counted = [play for name, bots in timed.items() for play in bots.get(bot, [])
               if name in LOADS or play.forfeit or not plan.keeps_starts]
    return replace(evidence, plays=[*evidence.plays, *counted])


def measure(timer: Timer, plan: Plan, settings: Settings) -> tuple[dict[str, Evidence], Timed]:
    """The floor gets no evidence, as it can play only one game."""
    players = players_of(timer, settings.max_clock_ns)
    users = [bot for bot in players if bot not in (FLOOR, NIMBOT)]
    total_seconds = settings.seconds * max(len(users), 1)
    effort, rounds, searches = ((QUICK_OVERHEAD, QUICK_LOAD_GAMES, QUICK_LIMIT) if settings.quick
                                else (FULL_OVERHEAD, FULL_LOAD_GAMES, FULL_LIMIT))
    limit = Deadline.after(searches * max(total_seconds, QUICK_SECONDS))

    evidence = {}
    if users:  # nimbot is then a baseline, and not worth a slow opponent's time
        evidence[NIMBOT] = searched(NIMBOT, players[NIMBOT], plan.only(slow=False),
                                    BASELINE_SHARE * settings.seconds)
    for bot in users or [NIMBOT]:
        evidence[bot] = searched(bot, players[bot], plan, settings.seconds)
    timed = time_turns(timer, players, effort, OVERHEAD_SHARE * total_seconds, limit)
    if settings.load:
        games = {bot: costliest_games([play for play in found.plays if not play.game.busy])
                 for bot, found in evidence.items()}
        timed |= under_loads(players, games, rounds, limit)
    unplayed = [name for name in (IDLING, *(LOADS if settings.load else ())) if name not in timed]
    if unplayed and limit.passed:
        say(f"note: the time limit left no games for: {', '.join(unplayed)}")
    return {bot: with_timed(found, bot, timed, plan) for bot, found in evidence.items()}, timed
