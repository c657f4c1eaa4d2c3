"""Has the two bots play games in pairs, and spends the time where they differ."""
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from statistics import fmean

from nimbench.compare.evidence import (COUNTS_NEEDED, NEW, OLD, Evidence, Pair, Sweep,
                                       not_lost_by_both, pairs_in, played_alike)
from nimbench.grade import with_retries
from nimbench.outside.callgrind import count_instructions
from nimbench.outside.clock import Deadline
from nimbench.outside.rounds import one_round
from nimbench.outside.timer import Timer
from nimbench.outside.tools import Dirs, Failure, counting
from nimbench.play import GAME_NS, MS, Game, Play, Player, is_forfeit
from nimbench.search.climb import search
from nimbench.search.fixed import Plan
from nimbench.worst import clock_ns, search_score, best_per_game

Players = Mapping[str, Player]  # OLD and NEW

FIRST_SWEEP_SHARE = 0.4  # of the time, so that a second fits, with more pairs
SEARCH_SHARE = 1 / 6  # for each bot, of the time that the second sweep will leave
SWEEPS_SHARE = 0.85  # of what is left then; the rest is for counting instructions
# Beside a forfeit, so many games of a bot's search, if they are so much worse than its fixed ones.
FINALISTS, FINALIST_FACTOR = 2, 1.05
MOST_EXTRA_PAIRS = 11  # of one game in one sweep: enough to show a change in that game alone
LEAST_LOADED_NS = 20 * MS  # a busy process may not touch a shorter game


@dataclass(frozen=True)
class Limits:
    """Slow bots reach the time first, and fast ones the counts."""
    seconds: float
    most_pairs: int
    most_searched: int


FULL, QUICK = Limits(120, 4000, 400), Limits(30, 1000, 100)


def play_pair(players: Players, game: Game) -> Pair:
    plays = one_round({bot: partial(player, game) for bot, player in players.items()})
    return Pair(plays[OLD], plays[NEW])


def play_sweep(players: Players, games: Sequence[Game], deadline: Deadline) -> Sweep:
    sweep: Sweep = {}
    for game in counting("both", deadline.cut(games)):
        sweep.setdefault(game, []).append(play_pair(players, game))
    return sweep


def seconds_of(pair: Pair) -> float:
    return sum(play.startup_ns + play.clock_ns + play.opponent_ns + MS for play in pair) / 1e9


def gap_ns(pair: Pair) -> int:
    """It is the same whichever bot is the slower, so the games that it picks favour neither."""
    is_lost_by_one = is_forfeit(pair.old) != is_forfeit(pair.new)
    return GAME_NS if is_lost_by_one else max(abs(pair.new.clock_ns - pair.old.clock_ns), 1)


def next_sweep(earlier: Sequence[Pair], seconds: float, most_pairs: int) -> tuple[list[Game], bool]:
    """Its games, the widest gap first, and whether they fit those limits.

    Each is played once, and again in proportion to its gap, as far as the limits allow. The first
    gets all its extra pairs in any case.
    """
    by_game: Sweep = {}
    for pair in not_lost_by_both(earlier):
        by_game.setdefault(pair.old.game, []).append(pair)
    costs = {game: fmean(map(seconds_of, pairs)) for game, pairs in by_game.items()}
    gaps = {game: fmean(map(gap_ns, pairs)) for game, pairs in by_game.items()}
    widest, *others = sorted(gaps, key=gaps.__getitem__, reverse=True)
    games = [widest] * (1 + MOST_EXTRA_PAIRS)
    for extra_pairs in range(MOST_EXTRA_PAIRS, -1, -1):
        rest = [game for game in others
                for _ in range(1 + round(extra_pairs * gaps[game] / gaps[widest]))]
        if len(games + rest) <= most_pairs and sum(costs[game] for game in games + rest) <= seconds:
            return games + rest, True
    return games + others, False


def later_sweeps(players: Players, earlier: Sequence[Sweep], most_pairs: int,
                 deadline: Deadline) -> list[Sweep]:
    """One is always played, and more for as long as they fit."""
    sweeps: list[Sweep] = []
    enough = deadline.share(SWEEPS_SHARE)
    while True:
        pairs = pairs_in([*earlier, *sweeps])
        games, fits = next_sweep(pairs, enough.left, most_pairs - len(pairs))
        if sweeps and not fits:
            return sweeps
        sweeps.append(play_sweep(players, games, deadline))


def searches(players: Players, plan: Plan, first: Sweep, limits: Limits,
             deadline: Deadline) -> tuple[dict[str, list[Play]], list[Game]]:
    """Each bot's own search, which begins with the slow opponents; and the finalists of both."""
    pairs = not_lost_by_both(pairs_in([first]))
    if any(pair.new.forfeit for pair in pairs):  # that game needs the time more
        return {}, []
    seconds = SEARCH_SHARE * (deadline.left - sum(map(seconds_of, pairs)))
    searched, finalists = {}, []
    for bot, earlier in zip((OLD, NEW), zip(*pairs)):
        plays = islice(search(players[bot], plan.only(slow=True), earlier), limits.most_searched)
        searched[bot] = list(counting(bot, Deadline.after(seconds).cut(plays)))
        finalists += best_per_game(filter(is_forfeit, searched[bot]))
        finalists += (play for play in best_per_game(searched[bot])[:FINALISTS]
                      if search_score(play) > FINALIST_FACTOR * max(map(search_score, earlier)))
    return searched, list(dict.fromkeys(play.game for play in finalists))


def beside_a_busy_process(players: Players, pairs: Sequence[Pair]) -> Pair | None:
    """The game that is costliest for both."""
    quicker = max((min(pair, key=clock_ns) for pair in not_lost_by_both(pairs)), key=clock_ns)
    is_costly = quicker.clock_ns >= LEAST_LOADED_NS
    return play_pair(players, replace(quicker.game, busy=1)) if is_costly else None


def measure(dirs: Dirs, timer: Timer, plan: Plan, limits: Limits) -> Evidence:
    deadline = Deadline.after(limits.seconds)
    players = {bot: with_retries(partial(timer.play, bot)) for bot in (OLD, NEW)}
    # A slow opponent takes a second to tell little, so it is left to the search.
    fixed = plan.only(slow=False).games
    first = play_sweep(players, fixed[:limits.most_pairs // 3], deadline.share(FIRST_SWEEP_SHARE))
    pairs = pairs_in([first])
    if not any(old.startup_ns for old, _ in pairs):
        raise Failure(f"{OLD} never said OK: {pairs[0].old.forfeit}")
    is_whole = len(first) == len(fixed)
    searched, finalists = searches(players, plan, first, limits, deadline) if is_whole else ({}, [])
    sweeps = [first, play_sweep(players, finalists, deadline)]
    loaded = beside_a_busy_process(players, pairs)
    sweeps += later_sweeps(players, sweeps, limits.most_pairs, deadline)
    longest = max(played_alike(pairs) or pairs,
                  key=lambda pair: min(len(play.turns_ns) for play in pair))
    return Evidence(sweeps, len(fixed), searched, loaded,
                    count_instructions(dirs, timer, longest.old.game, COUNTS_NEEDED, deadline))
