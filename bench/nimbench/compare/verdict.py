"""Whether NEW is slower than OLD, row by row."""
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median
from typing import NamedTuple

from nimbench import stats
from nimbench.play import MS, Game, Play, first_turn, later_turns
from nimbench.stats import MOST_CHANCE, Estimate, Rounds
from nimbench.worst import Worst, is_lone, worst_of

OLD, NEW = "OLD", "NEW"
SLOWER, FASTER, SAME, UNCLEAR = "slower", "faster", "the same", "unclear"
WORST_GAME, FORFEITS = "worst game", "forfeits"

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
    usual_worst: dict[str, tuple[Game, float]]  # each bot's worst game in the fresh plays
    lone: dict[str, Play]  # a bot's costliest play, if that took far longer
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
    yield Row(name, "ns", old_ns, new_ns, ratio, threshold,
              SAME if abs(new_ns - old_ns) < least_change else verdict, least_change)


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


def clock_row(fixed: Sequence[Pair]) -> Iterator[Row]:
    """Only the fixed games, since the others were chosen for being slow for one side."""
    return timed_row("clock used in a game", [[old.clock_ns] for old, _ in fixed],
                     [[new.clock_ns] for _, new in fixed], THRESHOLD, LEAST_GAME_NS, fmean)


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
    elif not new.forfeits or (has_more(olds, news) and not news):
        verdict = FASTER
    else:
        verdict = UNCLEAR if olds or news else SAME
    return Row(FORFEITS, "games", len(old.forfeits), len(new.forfeits), None, 0, verdict)


def judge(evidence: Evidence, fixed_games: Sequence[Game]) -> Verdict:
    pairs = [*evidence.fixed, *evidence.crossed, *evidence.fresh]
    worst = {bot: worst_of([*searched, *paired], fixed_games)
             for bot, searched, paired in zip((OLD, NEW), evidence.searched, zip(*pairs))}
    usual = dict(zip((OLD, NEW), map(usual_worst, zip(*evidence.fresh))))
    usual_ns = {bot: median(play.clock_ns for play in plays) for bot, plays in usual.items()}
    lone = {bot: own.costliest for bot, own in worst.items()
            if is_lone(own.costliest.clock_ns, usual_ns[bot])}

    rows = list(turn_rows(evidence.fixed))
    if evidence.counts:
        rows.append(instruction_row(*evidence.counts))
    rows += clock_row(evidence.fixed)
    old_ns, new_ns = ([[play.clock_ns] for play in plays] for plays in usual.values())
    for row in timed_row(WORST_GAME, old_ns, new_ns, THRESHOLD, LEAST_GAME_NS):
        rows.append(replace(row, verdict=UNCLEAR) if lone and row.verdict != SLOWER else row)
    if any(own.forfeits for own in worst.values()):
        rows.append(forfeit_row(pairs, *worst.values()))
    return Verdict(rows, worst, {bot: (usual[bot][0].game, usual_ns[bot]) for bot in usual}, lone,
                   list(dict.fromkeys(old.game for old, _ in played_alike(evidence.fixed))))
