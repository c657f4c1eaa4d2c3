"""The rows about single turns and the start-up, from games that both bots play alike."""
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from nimbench.compare.games import Pair
from nimbench.compare.verdict import Comparison, of_medians
from nimbench.rounds import Deadline, Effort, Samples, first_turn, interleave, later_turns
from nimbench.spread import Fixture, in_words
from nimbench.timer import FIRST, Forfeit, Game
from nimbench.tools import progress
from nimbench.worst import Scorebook

FULL = Effort(most_rounds=160, seconds=6)
QUICK = Effort(most_rounds=12, seconds=1)
MOST_STARTS = 11

# What is taken from a game, and the noise threshold: a smaller change is no change.
TIMED: dict[str, tuple[Callable[[Game], Iterable[float]], float]] = {
    "median turn": (later_turns, 0.02),
    "first turn": (first_turn, 0.05),
    "start-up": (lambda game: [game.startup_ns], 0.05),
}


def longest_games(old: Scorebook, new: Scorebook) -> list[Fixture]:
    """Of those from the first seat, the ones in which both had the most turns come first."""
    return sorted((fixture for fixture in old.plays if fixture.seat == FIRST), reverse=True,
                  key=lambda fixture: min(len(book.plays[fixture][0].turns_ns)
                                          for book in (old, new)))


def is_alike(game: Game, other: Game) -> bool:
    """A bot that plays other moves meets other positions, and its turns differ for that alone."""
    return (len(game.positions) > 1 and game.positions == other.positions
            and not game.forfeit and not other.forfeit)


def played_alike(old: Scorebook, new: Scorebook) -> list[Fixture]:
    return [fixture for fixture in longest_games(old, new)
            if is_alike(old.plays[fixture][0], new.plays[fixture][0])][:MOST_STARTS]


def compared(old: Samples[Game], new: Samples[Game]) -> list[Comparison]:
    """A game of one turn has no later turn, and a bot that forfeits plays no more."""
    return [of_medians(name, old.of(values), new.of(values), threshold)
            for name, (values, threshold) in TIMED.items()
            if any(map(all, zip(old.of(values), new.of(values))))]


def is_precise(played: dict[Scorebook, Samples[Game]]) -> bool:
    return all(row.ratio.relative_width < row.threshold / 3 + abs(row.ratio.value - 1) / 5
               for row in compared(*played.values()) if row.ratio)


def as_rounds(pairs: Sequence[Pair]) -> list[Samples[Game]]:
    """For each bot. Those that were played alike, if there are any."""
    sound = [(old, new) for old, new in pairs if not old.forfeit and not new.forfeit]
    chosen = [pair for pair in sound if is_alike(*pair)] or sound
    return [Samples([[pair[side]] for pair in chosen]) for side in (0, 1)]


def rows(old: Scorebook, new: Scorebook, fixtures: Sequence[Fixture], earlier: Sequence[Pair],
         effort: Effort, deadline: Deadline) -> list[Comparison]:
    """If the bots are too slow for rounds of their own, the earlier games serve instead.

    A forfeit goes into the bot's scorebook.
    """
    def game(book: Scorebook, number: int) -> Game:
        fixture = fixtures[number % len(fixtures)]
        try:
            return book.timer.play(book.bot, in_words(fixture.start))
        except Forfeit as forfeit:
            book.plays[fixture].append(forfeit.game)
            raise

    seconds_a_round = (old.seconds + new.seconds) / len(list(old.all_plays()))
    if effort.fewest_rounds * seconds_a_round > deadline.left:
        return compared(*as_rounds(earlier))
    progress("timing turns")
    return compared(*interleave({book: partial(game, book) for book in (old, new)}, effort,
                                is_precise, evenly=True, deadline=deadline).values())
