"""Has the two bots play games in pairs, and spends the time where they differ."""
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from statistics import fmean

from nimbench.compare.evidence import (BOTS, COUNTS, OLD, Evidence, Pair, Sweep, counts_repeat,
                                       informative, pairs_in, played_alike)
from nimbench.grade import with_replays
from nimbench.outside.callgrind import instructions_a_turn
from nimbench.outside.clock import Deadline
from nimbench.outside.rounds import one_round
from nimbench.outside.timer import Timer
from nimbench.outside.tools import Dirs, Failure, counting, has_tool, say
from nimbench.play import GAME_NS, MS, Game, Play, Player, is_forfeit
from nimbench.search.climb import search
from nimbench.search.first import Plan
from nimbench.worst import ranked

FIRST_SWEEP_SHARE = 0.4  # of the time, so that a second fits, with more pairs
SEARCH_SHARE = 1 / 6  # for each bot, of the time that the second sweep will leave
SWEEPS_SHARE = 0.8  # the rest is for counting instructions
FINALISTS = 2  # of each bot's costliest games, beside one that it forfeited
MOST_MORE_PAIRS = 10  # of one game in one sweep
LEAST_LOADED_NS = 20 * MS  # a busy process may not touch a shorter game
RECOUNT_FROM = 1.01  # a smaller difference decides nothing


@dataclass(frozen=True)
class Limits:
    """Fast bots reach the counts first, and slow ones the time."""
    seconds: float
    pairs: int
    searched_games: int


def limits_for(quick: bool, seconds: float | None = None) -> Limits:
    usual = Limits(30, 1000, 100) if quick else Limits(120, 4000, 400)
    return usual if seconds is None else replace(usual, seconds=seconds)


def play_pair(players: Sequence[Player], game: Game) -> Pair:
    return Pair(**one_round({side: partial(player, game)
                             for side, player in zip(Pair._fields, players)}))


def play_sweep(players: Sequence[Player], repeats: Mapping[Game, int], deadline: Deadline) -> Sweep:
    sweep: Sweep = {}
    games = (game for game, count in repeats.items() for _ in range(count))
    for game in counting("both", deadline.cut(games)):
        sweep.setdefault(game, []).append(play_pair(players, game))
    return sweep


def seconds_of(pair: Pair) -> float:
    return sum(play.startup_ns + play.clock_ns + play.opponent_ns + MS for play in pair) / 1e9


def difference_ns(pair: Pair) -> int:
    """It is the same whichever bot is the slower, so games that it chooses favour neither."""
    is_lost_by_one = is_forfeit(pair.old) != is_forfeit(pair.new)
    return GAME_NS if is_lost_by_one else abs(pair.new.clock_ns - pair.old.clock_ns)


def repeats_for(sweeps: Sequence[Sweep], seconds_left: float) -> tuple[dict[Game, int], float]:
    """The pairs for each game of the next sweep, and its seconds.

    Every game gets one. As much time again, if there is any, is shared out by how the bots differ.
    """
    earlier = {game: [pair for sweep in sweeps for pair in sweep.get(game, [])]
               for game in dict.fromkeys(pair.old.game for pair in informative(pairs_in(sweeps)))}
    costs = {game: fmean(map(seconds_of, pairs)) for game, pairs in earlier.items()}
    gaps = {game: fmean(map(difference_ns, pairs)) + 1 for game, pairs in earlier.items()}
    once = sum(costs.values())
    spare = max(min(seconds_left - once, once), 0)
    pairs_a_ns = spare / sum(gaps[game] * costs[game] for game in costs)
    return {game: 1 + min(round(pairs_a_ns * gaps[game]), MOST_MORE_PAIRS)
            for game in sorted(gaps, key=gaps.__getitem__, reverse=True)}, once + spare


def later_sweeps(players: Sequence[Player], first: Sweep, finalists: Sequence[Game],
                 most_pairs: int, deadline: Deadline) -> Iterator[Sweep]:
    """The second is always played. Any other is begun only if it should end in time."""
    sweeps, enough = [first], deadline.share(SWEEPS_SHARE)
    while True:
        repeats, seconds = repeats_for(sweeps, deadline.left)
        if len(sweeps) > 1 and (seconds > enough.left or len(pairs_in(sweeps)) >= most_pairs):
            return
        sweeps.append(play_sweep(players, dict.fromkeys(finalists, 1) | repeats, deadline))
        yield sweeps[-1]


def finalists_among(plays: Sequence[Play]) -> list[Game]:
    return [play.game for play in ranked(filter(is_forfeit, plays))[:1] + ranked(plays)[:FINALISTS]]


def count_instructions(dirs: Dirs, timer: Timer, game: Game,
                       deadline: Deadline) -> list[list[float]]:
    """For each bot. Counts that differ are taken again, with other seeds for Python's hashes."""
    counts: list[list[float]] = [[] for _ in timer.labels]
    try:
        for seed in range(COUNTS if has_tool("valgrind", "instruction counts") else 0):
            new = [instructions_a_turn(dirs, timer, bot, game, seed, deadline)
                   for bot in timer.labels]
            counts = [[*earlier, count] for earlier, count in zip(counts, new)]
            if max(new) < RECOUNT_FROM * min(new) or not counts_repeat(*counts):
                break
    except Failure as reason:
        say(f"note: no {'further ' * any(counts)}instruction counts, since {reason}")
    return counts


def measure(dirs: Dirs, timer: Timer, plan: Plan, limits: Limits) -> Evidence:
    deadline = Deadline.after(limits.seconds)
    players = [with_replays(partial(timer.play, bot)) for bot in BOTS]
    # A slow opponent takes a second to tell little, so it is left to the search.
    fixed = {game: 1 for game in plan.games if not game.pace_ms}
    slow = replace(plan, games=[game for game in plan.games if game.pace_ms])
    first = play_sweep(players, fixed, deadline.share(FIRST_SWEEP_SHARE))
    pairs = pairs_in([first])
    if not any(old.startup_ns for old, _ in pairs):
        raise Failure(f"{OLD} never said OK: {pairs[0].old.forfeit}")

    sides = list(zip(*informative(pairs)))
    searched: list[list[Play]] = [[], []]
    if len(first) == len(fixed) and not any(map(is_forfeit, sides[1])):
        seconds = SEARCH_SHARE * (deadline.left - sum(map(seconds_of, pairs)))
        for bot, player, plays, found in zip(BOTS, players, sides, searched):
            further = islice(search(player, slow, plays), limits.searched_games)
            found += counting(bot, Deadline.after(seconds).cut(further))
    finalists = [game for plays, found in zip(sides, searched)
                 for game in finalists_among([*plays, *found])]
    costliest = max(informative(pairs), key=lambda pair: min(play.clock_ns for play in pair))
    is_costly = min(play.clock_ns for play in costliest) >= LEAST_LOADED_NS
    loaded = play_pair(players, replace(costliest.old.game, busy=1)) if is_costly else None
    sweeps = [first, *later_sweeps(players, first, finalists, limits.pairs, deadline)]
    longest = max(played_alike(pairs) or pairs,
                  key=lambda pair: min(len(play.turns_ns) for play in pair))
    return Evidence(sweeps, len(fixed), searched, loaded,
                    count_instructions(dirs, timer, longest.old.game, deadline))
