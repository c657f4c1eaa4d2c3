"""Whether NEW is slower than OLD, row by row."""
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median
from typing import NamedTuple

from nimbench import stats
from nimbench.play import MS, Game, Play, clock_used, first_turn, later_turns
from nimbench.stats import MOST_CHANCE, Estimate, Rounds
from nimbench.worst import Worst, is_lone, worst_of

OLD, NEW = "OLD", "NEW"
SLOWER, FASTER, SAME, UNCLEAR = "slower", "faster", "the same", "unclear"
MEAN_GAME, WORST_GAME, FORFEITS = "clock used in a game", "worst game", "forfeits"

# A smaller change is no change. A game's must be worth a time too: a bot may just play longer ones.
TURN_THRESHOLD, THRESHOLD, LEAST_GAME_NS = 0.02, 0.05, 2 * MS
COUNTS_REPEAT_WITHIN = 0.001


class Pair(NamedTuple):
    """One game, played by each in turn."""
    old: Play
    new: Play


@dataclass(frozen=True)
class Evidence:
    fixed: Sequence[Pair]
    searched: Sequence[Sequence[Play]]  # by OLD and by NEW, alone
    crossed: Sequence[Pair]  # the costliest of each, once
    fresh: Sequence[Pair]  # rounds of the worst of those, and of games that one forfeited
    counts: Sequence[Sequence[float]]  # OLD's and NEW's instructions a turn, if they were counted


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
    worst_game: Game  # NEW's, in the fresh plays
    lone: dict[str, list[Play]]  # those that took far longer than the bot's worst game usually does
    alike: list[Game]


def called(ratio: Estimate, threshold: float) -> str:
    least, most = 1 / (1 + threshold), 1 + threshold
    if least <= ratio.low and ratio.high <= most:
        return SAME
    return SLOWER if ratio.low > most else FASTER if ratio.high < least else UNCLEAR


def timed_row(name: str, old: Rounds, new: Rounds, threshold: float, least_change: float = 0,
              centre: Callable[[list[float]], float] = median) -> Iterator[Row]:
    """None, unless some round has a value for both."""
    if not (both := [pair for pair in zip(old, new) if all(map(any, pair))]):
        return
    old, new = zip(*both)
    old_ns, new_ns = centre(stats.pooled(old)), centre(stats.pooled(new))
    ratio = stats.tested_ratio(new, old, centre)
    verdict = called(ratio, threshold) if len(both) >= stats.FEWEST_BATCHES else UNCLEAR
    change_ns = (old_ns * max(ratio.high - 1, 1 - ratio.low) if verdict == UNCLEAR
                 else abs(new_ns - old_ns))
    yield Row(name, "ns", old_ns, new_ns, ratio, threshold,
              SAME if change_ns < least_change else verdict, least_change)


def played_alike(pairs: Sequence[Pair]) -> list[Pair]:
    """A bot that plays other moves meets other positions, and its turns differ for that alone."""
    return [Pair(old, new) for old, new in pairs if len(old.positions) > 1
            and old.positions == new.positions and not old.forfeit and not new.forfeit]


def turn_rows(fixed: Sequence[Pair]) -> Iterator[Row]:
    pairs = played_alike(fixed) or [pair for pair in fixed if not any(own.forfeit for own in pair)]
    old, new = [pair.old for pair in pairs], [pair.new for pair in pairs]
    yield from timed_row("median turn", [*map(later_turns, old)], [*map(later_turns, new)],
                         TURN_THRESHOLD)
    yield from timed_row("first turn", [*map(first_turn, old)], [*map(first_turn, new)], THRESHOLD)
    yield from timed_row("start-up", [[play.startup_ns] for play in old],
                         [[play.startup_ns] for play in new], THRESHOLD)


def instruction_row(old: Sequence[float], new: Sequence[float]) -> Row:
    """Counts decide only if they repeat."""
    ratio = stats.exactly(new[0] / old[0])
    repeat = all(math.isclose(own[0], own[-1], rel_tol=COUNTS_REPEAT_WITHIN) for own in (old, new))
    verdict = called(ratio, TURN_THRESHOLD)
    return Row("instructions a turn", "instructions", old[0], new[0], ratio, TURN_THRESHOLD,
               verdict if repeat or verdict == SAME else UNCLEAR)


def game_row(name: str, plays: Iterable[Sequence[Play]],
             centre: Callable[[list[float]], float]) -> Iterator[Row]:
    old, new = ([*map(clock_used, own)] for own in plays)
    return timed_row(name, old, new, THRESHOLD, LEAST_GAME_NS, centre)


def usual_worst(plays: Sequence[Play]) -> list[Play]:
    """The plays of whichever game has the highest median."""
    by_game = ([play for play in plays if play.game == game]
               for game in dict.fromkeys(play.game for play in plays))
    return max(by_game, key=lambda own: median(play.clock_ns for play in own))


def forfeited_alone(pairs: Sequence[Pair]) -> tuple[list[Game], list[Game]]:
    """The game of each pair that only OLD forfeited, and of each that only NEW did."""
    return ([old.game for old, new in pairs if old.forfeit and not new.forfeit],
            [new.game for old, new in pairs if new.forfeit and not old.forfeit])


def forfeit_row(pairs: Sequence[Pair], old: Worst, new: Worst) -> Row:
    """If both forfeit, they may do so by chance, so a difference must be large or repeat."""
    olds, news = (Counter(games) for games in forfeited_alone(pairs))

    def has_more(own: Counter[Game], others: Counter[Game]) -> bool:
        """By the sign test, over all the games or in any one."""
        counts = [(own.total(), others.total()), *((own[game], others[game]) for game in own)]
        return any(stats.chance_of_at_most(few, many + few) <= MOST_CHANCE for many, few in counts)

    if not old.forfeits or has_more(news, olds):
        verdict = SLOWER
    elif olds and not news and (not new.forfeits or has_more(olds, news)):
        verdict = FASTER
    else:
        verdict = UNCLEAR if olds or news or len(old.forfeits) != len(new.forfeits) else SAME
    return Row(FORFEITS, "games", len(old.forfeits), len(new.forfeits), None, 0, verdict)


def judge(evidence: Evidence, fixed_games: Sequence[Game]) -> Verdict:
    pairs = [*evidence.fixed, *evidence.crossed, *evidence.fresh]
    worst, usual, lone = {}, {}, {}
    for side, bot in enumerate((OLD, NEW)):
        plays = [*evidence.searched[side], *(pair[side] for pair in pairs)]
        worst[bot] = worst_of(plays, fixed_games)
        usual[bot] = usual_worst([pair[side] for pair in evidence.fresh])
        usual_ns = median(play.clock_ns for play in usual[bot])
        lone[bot] = [play for play in plays
                     if is_lone(play.clock_ns, usual_ns) and not play.forfeit]

    rows = list(turn_rows(evidence.fixed))
    if evidence.counts:
        rows.append(instruction_row(*evidence.counts))
    # A mean is of the fixed games only, since the others were chosen for being slow for one side.
    rows += game_row(MEAN_GAME, zip(*evidence.fixed), fmean)
    rows += [replace(row, verdict=UNCLEAR) if any(lone.values()) and row.verdict != SLOWER else row
             for row in game_row(WORST_GAME, usual.values(), median)]
    if any(own.forfeits for own in worst.values()):
        rows.append(forfeit_row(pairs, *worst.values()))
    return Verdict(rows, worst, usual[NEW][0].game, lone,
                   list(dict.fromkeys(old.game for old, _ in played_alike(evidence.fixed))))
