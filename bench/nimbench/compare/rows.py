"""A row of the comparison's table: one measure of both bots, and what it says of NEW."""
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import TypeVar

from nimbench import stats
from nimbench.compare.evidence import (COUNTS_NEEDED, NEW, OLD, Pair, PairsByGame, PlaysByBot,
                                       finished, played_alike)
from nimbench.play import MS, Game, Play
from nimbench.stats import Estimate

Item = TypeVar("Item")

SLOWER, FASTER, SAME, UNCLEAR = "slower", "faster", "the same", "unclear"
START_UP, MEAN_GAME = "start-up", "clock used in a game"
WORST_GAME, FORFEITS = "worst game", "forfeits"

# The chance, for each row, of calling a bot slower than its copy. Any of seven rows can fail a CI
# job, so this keeps false alarms under one run in a hundred.
SIGNIFICANCE = 0.001
# Ten pairs all fall one way with a chance of 1 in 1,024, so fewer cannot reach that significance.
FEWEST_PAIRS = 10

# A change within the threshold is no change. The values are choices. They lie above the one or two
# percent by which the layout of a program's memory moves its times. The median turn comes from far
# more samples than the other rows, and so can have the lower threshold.
TURN_THRESHOLD, THRESHOLD = 0.02, 0.05
# A whole game must also change by this much. A fast bot's games are mostly the kernel's time, which
# doubles if the bot merely plays longer games. 2 ms is 50 turns of about 40 µs.
LEAST_GAME_CHANGE_NS = 2 * MS
# A change in instructions counts only if each bot's own counts differ by at most this share of it.
# It is a choice: with a larger one, the luck of Python's hashes could pass for a change.
COUNT_SPREAD = 0.1

# What each row takes from a play, which is 0 if the play has no such turn; and the row's threshold.
TURN_ROWS: dict[str, tuple[Callable[[Play], float], float]] = {
    "median turn": (lambda play: median(play.later_turns_ns or [0]), TURN_THRESHOLD),
    "first turn": (lambda play: sum(play.turns_ns[:1]), THRESHOLD)}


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


# One play's game, its weight in the mean of that game, and its clock. An interval takes thousands
# of passes over these, so they are plain tuples, and a game is its index among the games.
Timing = tuple[int, float, int]


def classify(ratio: Estimate, threshold: float) -> str:
    """Returns the verdict on a ratio of NEW to OLD.

    It is slower or faster if the whole interval lies past the threshold, the same if the whole
    interval lies within it, and otherwise unclear.
    """
    least, most = 1 / (1 + threshold), 1 + threshold
    if least <= ratio.low and ratio.high <= most:
        return SAME
    return SLOWER if ratio.low > most else FASTER if ratio.high < least else UNCLEAR


def timed_row(name: str, old: Sequence[Item], new: Sequence[Item],
              statistic: Callable[[Sequence[Item]], float], threshold: float,
              least_change: float = 0) -> Row:
    """Returns the row for a statistic of paired samples. With too few pairs it is unclear."""
    old_ns, new_ns = statistic(old), statistic(new)
    if len(old) < FEWEST_PAIRS:
        return Row(name, "ns", old_ns, new_ns, stats.exactly(new_ns / old_ns), threshold, UNCLEAR,
                   least_change)
    ratio = stats.ratio(new, old, statistic, SIGNIFICANCE)
    verdict = classify(ratio, threshold)
    # A change under `least_change` is no change. In an unclear row, that must hold at both ends of
    # the interval, since the true change may lie anywhere in it.
    ends = (ratio.low, ratio.high) if verdict == UNCLEAR else (ratio.value,)
    is_small = all(old_ns * abs(end - 1) < least_change for end in ends)
    return Row(name, "ns", old_ns, new_ns, ratio, threshold, SAME if is_small else verdict,
               least_change)


def median_row(name: str, pairs: Sequence[Pair], value: Callable[[Play], float],
               threshold: float) -> Iterator[Row]:
    """Yields the row for the median of a value, unless no pair has that value for both bots."""
    if both := [pair for pair in pairs if all(map(value, pair))]:
        yield timed_row(name, [value(old) for old, _ in both], [value(new) for _, new in both],
                        median, threshold)


def turn_and_start_rows(pairs: Sequence[Pair]) -> Iterator[Row]:
    comparable = played_alike(pairs) or finished(pairs)
    for name, (value, threshold) in TURN_ROWS.items():
        yield from median_row(name, comparable, value, threshold)
    yield from median_row(START_UP, pairs, lambda play: play.startup_ns, THRESHOLD)


def instruction_row(old: Sequence[float], new: Sequence[float]) -> Row:
    """Returns the row for counts of instructions, which show a change only if they repeat."""
    ratio = stats.exactly(new[0] / old[0])
    verdict = classify(ratio, TURN_THRESHOLD)
    most_spread = COUNT_SPREAD * abs(new[0] - old[0])
    repeat = all(max(counts) - min(counts) <= most_spread for counts in (old, new))
    is_shown = verdict == SAME or (len(old) == COUNTS_NEEDED and repeat)
    return Row("instructions a turn", "instructions", old[0], new[0], ratio, TURN_THRESHOLD,
               verdict if is_shown else UNCLEAR)


def timings(rounds: Sequence[PairsByGame], games: Sequence[Game], bot: str) -> list[Timing]:
    """Returns the bot's clock in each finished pair of those games.

    A round weighs the same in a game's mean however many pairs it has of that game. Otherwise the
    replays that follow a slow play would water it down, and the mean would come out too low.
    """
    found = []
    for index, game in enumerate(games):
        for played in rounds:
            pairs = finished(played.get(game, []))
            # A bot that was never asked to move used no clock, and a ratio cannot divide by that.
            found += [(index, 1 / len(pairs), max(pair.play_of(bot).clock_ns, 1))
                      for pair in pairs]
    return found


def game_means(sample: Sequence[Timing]) -> Iterable[float]:
    """Returns the weighted mean of each game in the sample."""
    totals: dict[int, float] = defaultdict(float)
    weights: dict[int, float] = defaultdict(float)
    for game, weight, ns in sample:
        totals[game] += weight * ns
        weights[game] += weight
    return [totals[game] / weights[game] for game in totals]


def game_row(name: str, rounds: Sequence[PairsByGame], games: Sequence[Game],
             statistic: Callable[[Iterable[float]], float]) -> Iterator[Row]:
    """Yields the row for a statistic of the games' means, unless no pair of them was finished."""
    if old := timings(rounds, games, OLD):
        yield timed_row(name, old, timings(rounds, games, NEW),
                        lambda sample: statistic(game_means(sample)), THRESHOLD,
                        LEAST_GAME_CHANGE_NS)


def forfeit_row(pairs: Sequence[Pair], unpaired: PlaysByBot) -> Row:
    """Returns the row that counts the games that each bot forfeited, in pairs or outside them.

    NEW is slower if it forfeits and OLD never does. If both forfeit, they may do so by chance, so
    the sign test decides, on the pairs in which only one did: over all games, or in any one game.
    """
    def games_forfeited(bot: str) -> int:
        plays = [*(pair.play_of(bot) for pair in pairs), *unpaired.get(bot, [])]
        return len({play.game for play in plays if play.forfeit})

    def is_significantly_more(lost: Counter[Game], others: Counter[Game]) -> bool:
        counts = [(lost.total(), others.total()), *((lost[game], others[game]) for game in lost)]
        return any(stats.sign_test(many, few) <= SIGNIFICANCE for many, few in counts)

    old_games, new_games = games_forfeited(OLD), games_forfeited(NEW)
    only_old = Counter(pair.game for pair in pairs if pair.old.forfeit and not pair.new.forfeit)
    only_new = Counter(pair.game for pair in pairs if pair.new.forfeit and not pair.old.forfeit)
    if (new_games and not old_games) or is_significantly_more(only_new, only_old):
        verdict = SLOWER
    elif only_old and not only_new and (not new_games or is_significantly_more(only_old, only_new)):
        verdict = FASTER
    else:
        verdict = UNCLEAR if only_old or only_new or old_games != new_games else SAME
    return Row(FORFEITS, "games", old_games, new_games, None, 0, verdict)
