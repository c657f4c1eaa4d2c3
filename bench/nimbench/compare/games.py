"""The rows about whole games: the clock used, the worst game, and forfeits."""
import math
from collections.abc import Sequence

from nimbench.compare.verdict import (FASTER, MOST_CHANCE, SAME, SLOWER, UNCLEAR, Comparison,
                                      of_means, of_medians)
from nimbench.rounds import Deadline
from nimbench.spread import Fixture
from nimbench.timer import Game
from nimbench.tools import progress
from nimbench.worst import Scorebook, Worst

THRESHOLD = 0.05
LEAST_CHANGE_NS = 2_000_000  # a bot may simply play longer games
FEWEST_PAIRS = 20  # so few starts are played over again
WORST_ROUNDS = 10
LARGE = 1.25
FORFEIT_PLAYS = 8  # so that a bot which crashes at random cannot pass for one that always does

Pair = tuple[Game, Game]  # by the old bot and the new


def play_pair(old: Scorebook, new: Scorebook, fixture: Fixture, number: int) -> Pair:
    """They take turns to go first."""
    games = {book: book.play(fixture) for book in ((old, new) if number % 2 else (new, old))}
    return games[old], games[new]


def play_pairs(old: Scorebook, new: Scorebook, fixtures: Sequence[Fixture],
               deadline: Deadline) -> list[Pair]:
    """The first is played whatever the deadline."""
    planned = list(fixtures) * math.ceil(FEWEST_PAIRS / len(fixtures))
    pairs = []
    for number, fixture in enumerate(planned, 1):
        progress(f"game {number} of {len(planned)}, by both")
        pairs.append(play_pair(old, new, fixture, number))
        if deadline.passed:
            break
    return pairs


def clock_rows(pairs: Sequence[Pair]) -> list[Comparison]:
    """A game can end before a bot's first turn, and then says nothing of its speed."""
    timed = [(old.clock_ns, new.clock_ns) for old, new in pairs if old.clock_ns and new.clock_ns]
    if not timed:
        return []
    old_ns, new_ns = zip(*timed)
    return [of_means("clock used in a game", old_ns, new_ns, THRESHOLD, LEAST_CHANGE_NS)]


def worst_rows(old: Scorebook, new: Scorebook, old_worst: Worst, new_worst: Worst,
               deadline: Deadline) -> list[Comparison]:
    """From fresh plays by both bots of both worst games, since luck had a part in choosing them."""
    def row_of(old_ns: Sequence[int], new_ns: Sequence[int]) -> Comparison:
        return of_medians("worst game", [[ns] for ns in old_ns], [[ns] for ns in new_ns],
                          THRESHOLD, LEAST_CHANGE_NS)

    if not old_worst.game_ns or not new_worst.game_ns:
        return []
    row = row_of([old_worst.game_ns], [new_worst.game_ns])  # in case there is no time for more
    fixtures, enough = {old_worst.fixture, new_worst.fixture}, deadline.share(0.4)
    rounds = []
    for number in range(WORST_ROUNDS):
        progress("playing the worst games again")
        pairs = [play_pair(old, new, fixture, number) for fixture in fixtures
                 if not deadline.passed]
        costliest = [max(game.clock_ns for game in games) for games in zip(*pairs)]
        if len(pairs) < len(fixtures) or 0 in costliest:
            break
        rounds.append(costliest)
        row = row_of(*zip(*rounds))
        # Slow bots get more time only for what looks like a large change.
        is_open = row.verdict == UNCLEAR and max(row.new / row.old, row.old / row.new) > LARGE
        if enough.passed and not is_open:
            break
    return [row]


def more_often(own: int, others: int) -> bool:
    """Takes the counts of games that only one forfeited. This is the sign test."""
    games = own + others
    ways = [math.comb(games, count) for count in range(games + 1)]
    return sum(ways[own:]) / sum(ways) <= MOST_CHANCE


def always_alone(loser: Scorebook, other: Scorebook, fixture: Fixture, deadline: Deadline) -> bool:
    """Whether the one forfeits the game every time, and the other never."""
    def holds() -> bool:
        return (all(game.forfeit for game in loser.plays[fixture])
                and not any(game.forfeit for game in other.plays[fixture]))

    while holds() and len(loser.plays[fixture]) < FORFEIT_PLAYS and not deadline.passed:
        play_pair(loser, other, fixture, len(loser.plays[fixture]))
    return holds() and len(loser.plays[fixture]) > 1


def forfeit_rows(old: Scorebook, new: Scorebook, old_worst: Worst, new_worst: Worst,
                 deadline: Deadline) -> list[Comparison]:
    """If both forfeit, they may do so by chance, so a difference must be large or repeat."""
    lost = {book: {forfeit.fixture for forfeit in worst.forfeits}
            for book, worst in ((old, old_worst), (new, new_worst))}
    if not any(lost.values()):
        return []

    def has_its_own(loser: Scorebook, other: Scorebook) -> bool:
        own, others = lost[loser] - lost[other], lost[other] - lost[loser]
        return (not lost[other] or more_often(len(own), len(others))
                or any(always_alone(loser, other, fixture, deadline) for fixture in own))

    if has_its_own(new, old):
        called = SLOWER
    elif has_its_own(old, new):
        called = FASTER
    else:
        called = SAME if lost[old] == lost[new] else UNCLEAR
    return [Comparison("forfeits", "games", len(lost[old]), len(lost[new]), None, 0, called)]
