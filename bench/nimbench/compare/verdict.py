"""Whether NEW is slower than OLD, row by row."""
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median
from typing import NamedTuple, TypeVar

from nimbench import stats
from nimbench.compare.evidence import (BOTS, COUNTS, Evidence, Pair, counts_repeat,
                                       informative, pairs_in, played_alike)
from nimbench.play import MS, Game, Play, is_forfeit
from nimbench.stats import Estimate
from nimbench.worst import Worst, worst_of

Item = TypeVar("Item")

SLOWER, FASTER, SAME, UNCLEAR = "slower", "faster", "the same", "unclear"
MEAN_GAME, WORST_GAME, FORFEITS = "clock used in a game", "worst game", "forfeits"

# A comparison has several rows, and any of them can fail a CI job, so each gets little chance.
CHANCE, FEWEST_PAIRS = 0.001, 10  # fewer pairs could all fall one way with more chance than that
# A smaller change is no change. A game's must be worth a time too: a bot may just play longer ones.
TURN_THRESHOLD, THRESHOLD, LEAST_GAME_NS = 0.02, 0.05, 2 * MS
WORST_GAMES = 3  # of each bot, from which the interval of that row is taken
LESS_CPU = 0.9  # of the least that it has used, which a fixed amount of work does not get by with

# What each takes from a play, which is 0 if it has no such turn; and its threshold.
TURN_ROWS: dict[str, tuple[Callable[[Play], float], float]] = {
    "median turn": (lambda play: median(play.later_turns_ns or [0]), TURN_THRESHOLD),
    "first turn": (lambda play: sum(play.turns_ns[:1]), THRESHOLD),
    "start-up": (lambda play: play.startup_ns, THRESHOLD)}


class Timing(NamedTuple):
    """One play's clock, with its weight in the mean of its game."""
    game: int  # its place among the games
    weight: float
    ns: int


@dataclass(frozen=True)
class Row:
    name: str
    unit: str
    old: float
    new: float
    ratio: Estimate | None  # of new to old; None for forfeits
    threshold: float
    verdict: str
    least_change: float = 0  # in the row's unit


@dataclass(frozen=True)
class Verdict:
    rows: list[Row]
    worst: dict[str, Worst]
    worst_game: Game  # NEW's, by its mean
    alike: list[Game]
    games_played: int  # of the fixed ones
    games_planned: int
    both_watch_the_clock: bool

    @property
    def passes(self) -> bool:
        """The judge charges whole games. If they fell, a slower start or turn is only a trade."""
        fell = any(row.name == MEAN_GAME and row.ratio and row.ratio.high < 1 for row in self.rows)
        return not any(row.verdict == SLOWER for row in self.rows
                       if row.name in (WORST_GAME, FORFEITS) or not fell)


def called(ratio: Estimate, threshold: float) -> str:
    least, most = 1 / (1 + threshold), 1 + threshold
    if least <= ratio.low and ratio.high <= most:
        return SAME
    return SLOWER if ratio.low > most else FASTER if ratio.high < least else UNCLEAR


def timed_row(name: str, old: Sequence[Item], new: Sequence[Item],
              figure: Callable[[Sequence[Item]], float], threshold: float,
              least_change: float = 0) -> Row:
    old_ns, new_ns = figure(old), figure(new)
    ratio = stats.ratio(new, old, figure, CHANCE)
    verdict = called(ratio, threshold)
    change_ns = (old_ns * max(ratio.high - 1, 1 - ratio.low) if verdict == UNCLEAR
                 else abs(new_ns - old_ns))
    verdict = UNCLEAR if len(old) < FEWEST_PAIRS else SAME if change_ns < least_change else verdict
    return Row(name, "ns", old_ns, new_ns, ratio, threshold, verdict, least_change)


def turn_rows(pairs: Sequence[Pair]) -> Iterator[Row]:
    pairs = played_alike(pairs) or [pair for pair in pairs if not any(map(is_forfeit, pair))]
    for name, (value, threshold) in TURN_ROWS.items():
        if both := [pair for pair in pairs if all(map(value, pair))]:
            yield timed_row(name, [value(old) for old, _ in both], [value(new) for _, new in both],
                            median, threshold)


def instruction_row(old: Sequence[float], new: Sequence[float]) -> Row:
    """Counts show a change only if they repeat."""
    ratio = stats.exactly(new[0] / old[0])
    verdict = called(ratio, TURN_THRESHOLD)
    is_shown = verdict == SAME or (len(old) == COUNTS and counts_repeat(old, new))
    return Row("instructions a turn", "instructions", old[0], new[0], ratio, TURN_THRESHOLD,
               verdict if is_shown else UNCLEAR)


def timings(evidence: Evidence, games: Sequence[Game]) -> list[list[Timing]]:
    """OLD's and NEW's. Each sweep weighs the same in a game's mean, however many pairs it had.

    A sweep's count was fixed before it was played, so the play that earned it biases nothing.
    """
    sides: list[list[Timing]] = [[], []]
    for place, game in enumerate(games):
        for pairs in (sweep.get(game, []) for sweep in evidence.sweeps):
            for side, plays in zip(sides, zip(*pairs)):
                side += (Timing(place, 1 / len(pairs), max(play.clock_ns, 1)) for play in plays)
    return sides


def by_game(sample: Sequence[Timing]) -> dict[int, float]:
    """Each game's mean."""
    totals: dict[int, float] = defaultdict(float)
    weights: dict[int, float] = defaultdict(float)
    for game, weight, ns in sample:
        totals[game] += weight * ns
        weights[game] += weight
    return {game: totals[game] / weights[game] for game in totals}


def game_row(name: str, evidence: Evidence, games: Sequence[Game],
             figure: Callable[[Iterable[float]], float]) -> Row:
    """The figure is taken from the games' means, so each game weighs the same."""
    old, new = timings(evidence, games)
    return timed_row(name, old, new, lambda sample: figure(by_game(sample).values()), THRESHOLD,
                     LEAST_GAME_NS)


def worst_games(evidence: Evidence) -> list[list[Game]]:
    """For each bot, those with the highest means, the highest first."""
    games = list(dict.fromkeys(pair.old.game for pair in informative(pairs_in(evidence.sweeps))))
    return [[games[place] for place in sorted(means, key=means.__getitem__)[::-1][:WORST_GAMES]]
            for means in map(by_game, timings(evidence, games))]


def forfeit_row(pairs: Sequence[Pair], old: Worst, new: Worst) -> Row:
    """If both forfeit, they may do so by chance, so a difference must be large or repeat."""
    olds = Counter(pair.old.game for pair in pairs if pair.old.forfeit and not pair.new.forfeit)
    news = Counter(pair.new.game for pair in pairs if pair.new.forfeit and not pair.old.forfeit)

    def has_more(lost: Counter[Game], others: Counter[Game]) -> bool:
        """By the sign test, over all the games or in any one."""
        counts = [(lost.total(), others.total()), *((lost[game], others[game]) for game in lost)]
        return any(stats.chance_of_at_most(few, many + few) <= CHANCE for many, few in counts)

    if not old.forfeits or has_more(news, olds):
        verdict = SLOWER
    elif olds and not news and (not new.forfeits or has_more(olds, news)):
        verdict = FASTER
    else:
        verdict = UNCLEAR if olds or news or len(old.forfeits) != len(new.forfeits) else SAME
    return Row(FORFEITS, "games", len(old.forfeits), len(new.forfeits), None, 0, verdict)


def both_watch_the_clock(loaded: Pair, pairs: Sequence[Pair]) -> bool:
    """Whether each got by with less of the CPU when a busy process took half of it."""
    usual = [pair for pair in pairs if pair.old.game == replace(loaded.old.game, busy=0)]
    return all(not play.forfeit and play.cpu_ns < LESS_CPU * min(each.cpu_ns for each in plays)
               for play, plays in zip(loaded, zip(*usual)))


def verdict_of(evidence: Evidence) -> Verdict:
    pairs, fixed = pairs_in(evidence.sweeps), list(evidence.sweeps[0])
    worst = {}
    for bot, paired, searched in zip(BOTS, zip(*pairs), evidence.searched):
        plays = [*searched, *paired]
        worst[bot] = worst_of(plays, len({play.game for play in plays}), evidence.games_planned)

    # One pair for each fixed game in each sweep, so that a median weighs them all the same.
    even = [sweep[game][0] for sweep in evidence.sweeps for game in fixed if game in sweep]
    rows = list(turn_rows(even))
    if all(evidence.counts):
        rows.append(instruction_row(*evidence.counts))
    # The mean is of the fixed games only, since the others were chosen for being slow for one side.
    rows.append(game_row(MEAN_GAME, evidence, fixed, fmean))
    olds_worst, news_worst = worst_games(evidence)
    rows.append(game_row(WORST_GAME, evidence, list(dict.fromkeys(olds_worst + news_worst)), max))
    if any(each.forfeits for each in worst.values()):
        rows.append(forfeit_row(pairs, *worst.values()))
    if len(fixed) < evidence.games_planned:  # the change may lie in a game that was not played
        rows = [replace(row, verdict=UNCLEAR) if row.verdict == SAME else row for row in rows]
    alike = list(dict.fromkeys(pair.old.game for pair in played_alike(even)))
    return Verdict(rows, worst, news_worst[0], alike, len(fixed), evidence.games_planned,
                   evidence.loaded is not None and both_watch_the_clock(evidence.loaded, pairs))
