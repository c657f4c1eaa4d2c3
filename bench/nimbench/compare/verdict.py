"""Whether NEW is slower than OLD, row by row."""
import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median
from typing import NamedTuple, TypeVar

from nimbench import stats
from nimbench.compare.evidence import (COUNTS_NEEDED, NEW, OLD, Evidence, Pair, not_lost_by_both,
                                       pairs_in, played_alike)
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
WATCHERS_CPU = 0.9  # of a bot's usual CPU, which a fixed amount of work cannot get by with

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
        mean = next(row.ratio for row in self.rows if row.name == MEAN_GAME)
        slower = {row.name for row in self.rows if row.verdict == SLOWER}
        return not (slower & {WORST_GAME, FORFEITS} if mean and mean.high < 1 else slower)


def classify(ratio: Estimate, threshold: float) -> str:
    least, most = 1 / (1 + threshold), 1 + threshold
    if least <= ratio.low and ratio.high <= most:
        return SAME
    return SLOWER if ratio.low > most else FASTER if ratio.high < least else UNCLEAR


def timed_row(name: str, old: Sequence[Item], new: Sequence[Item],
              figure: Callable[[Sequence[Item]], float], threshold: float,
              least_change: float = 0) -> Row:
    old_ns, new_ns = figure(old), figure(new)
    if len(old) < FEWEST_PAIRS:
        return Row(name, "ns", old_ns, new_ns, stats.exactly(new_ns / old_ns), threshold, UNCLEAR,
                   least_change)
    ratio = stats.ratio(new, old, figure, CHANCE)
    verdict = classify(ratio, threshold)
    # Where the verdict is unclear, so is the change, and it may be as large as the interval allows.
    ends = (ratio.low, ratio.high) if verdict == UNCLEAR else (ratio.value,)
    is_small = all(old_ns * abs(end - 1) < least_change for end in ends)
    return Row(name, "ns", old_ns, new_ns, ratio, threshold, SAME if is_small else verdict,
               least_change)


def turn_rows(pairs: Sequence[Pair]) -> Iterator[Row]:
    pairs = played_alike(pairs) or [pair for pair in pairs if not any(map(is_forfeit, pair))]
    for name, (value, threshold) in TURN_ROWS.items():
        if both := [pair for pair in pairs if all(map(value, pair))]:
            yield timed_row(name, [value(old) for old, _ in both], [value(new) for _, new in both],
                            median, threshold)


def instruction_row(old: Sequence[float], new: Sequence[float]) -> Row:
    """Counts show a change only if they repeat, to within a tenth of it."""
    ratio = stats.exactly(new[0] / old[0])
    verdict = classify(ratio, TURN_THRESHOLD)
    repeat = all(max(each) - min(each) <= abs(new[0] - old[0]) / 10 for each in (old, new))
    is_shown = verdict == SAME or (len(old) == COUNTS_NEEDED and repeat)
    return Row("instructions a turn", "instructions", old[0], new[0], ratio, TURN_THRESHOLD,
               verdict if is_shown else UNCLEAR)


def timings(evidence: Evidence, games: Sequence[Game], side: str) -> list[Timing]:
    """Of the old or the new bot. Each sweep weighs the same in a game's mean, whatever its pairs.

    Their count was fixed before they were played, so the play that earned them biases nothing.
    """
    return [Timing(place, 1 / len(sweep[game]), max(getattr(pair, side).clock_ns, 1))
            for place, game in enumerate(games) for sweep in evidence.sweeps
            for pair in sweep.get(game, [])]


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
    old, new = timings(evidence, games, "old"), timings(evidence, games, "new")
    return timed_row(name, old, new, lambda sample: figure(by_game(sample).values()), THRESHOLD,
                     LEAST_GAME_NS)


def worst_games(evidence: Evidence, side: str) -> list[Game]:
    """Those with the highest means, the highest first."""
    pairs = not_lost_by_both(pairs_in(evidence.sweeps))
    games = list(dict.fromkeys(pair.old.game for pair in pairs))
    means = by_game(timings(evidence, games, side))
    return [games[place] for place in heapq.nlargest(WORST_GAMES, means, key=means.__getitem__)]


def forfeit_row(pairs: Sequence[Pair], old: Worst, new: Worst) -> Row:
    """If both forfeit, they may do so by chance, so a difference must be large or repeat."""
    olds = Counter(pair.old.game for pair in pairs if pair.old.forfeit and not pair.new.forfeit)
    news = Counter(pair.new.game for pair in pairs if pair.new.forfeit and not pair.old.forfeit)

    def has_more(lost: Counter[Game], others: Counter[Game]) -> bool:
        """By the sign test, over all the games or in any one."""
        counts = [(lost.total(), others.total()), *((lost[game], others[game]) for game in lost)]
        return any(stats.chance_of_at_most(few, many + few) <= CHANCE for many, few in counts)

    if (new.forfeits and not old.forfeits) or has_more(news, olds):
        verdict = SLOWER
    elif olds and not news and (not new.forfeits or has_more(olds, news)):
        verdict = FASTER
    else:
        verdict = UNCLEAR if olds or news or len(old.forfeits) != len(new.forfeits) else SAME
    return Row(FORFEITS, "games", len(old.forfeits), len(new.forfeits), None, 0, verdict)


def both_watch_the_clock(loaded: Pair, pairs: Sequence[Pair]) -> bool:
    """Whether each got by with less of the CPU when a busy process took half of it."""
    usual = [pair for pair in pairs if pair.old.game == replace(loaded.old.game, busy=0)]
    return all(not play.forfeit and play.cpu_ns < WATCHERS_CPU * min(each.cpu_ns for each in plays)
               for play, plays in zip(loaded, zip(*usual)))


def verdict_of(evidence: Evidence) -> Verdict:
    pairs, fixed = pairs_in(evidence.sweeps), list(evidence.sweeps[0])
    worst = {}
    for bot, paired in zip((OLD, NEW), zip(*pairs)):
        plays = [*evidence.searched.get(bot, []), *paired]
        worst[bot] = worst_of(plays, len({play.game for play in plays}), evidence.games_planned)

    # From each sweep, as many pairs of each fixed game, so that a median weighs them all the same.
    balanced = [pair for sweep in evidence.sweeps
                for pairs in zip(*filter(None, map(sweep.get, fixed))) for pair in pairs]
    rows = list(turn_rows(balanced))
    if all(evidence.counts):
        rows.append(instruction_row(*evidence.counts))
    # The mean is of the fixed games only, since the others were chosen for being slow for one side.
    rows.append(game_row(MEAN_GAME, evidence, fixed, fmean))
    olds_worst, news_worst = worst_games(evidence, "old"), worst_games(evidence, "new")
    rows.append(game_row(WORST_GAME, evidence, list(dict.fromkeys(olds_worst + news_worst)), max))
    if any(each.forfeits for each in worst.values()):
        rows.append(forfeit_row(pairs, *worst.values()))
    if len(fixed) < evidence.games_planned:  # the change may lie in a game that was not played
        rows = [replace(row, verdict=UNCLEAR) if row.verdict == SAME else row for row in rows]
    alike = list(dict.fromkeys(pair.old.game for pair in played_alike(balanced)))
    return Verdict(rows, worst, news_worst[0], alike, len(fixed), evidence.games_planned,
                   evidence.loaded is not None and both_watch_the_clock(evidence.loaded, pairs))
