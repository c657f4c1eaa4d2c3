"""Finds a bot's worst game, and tells it from a stall of the machine by playing it again."""
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from nimbench.rounds import Deadline
from nimbench.spread import Fixture, Heaps, in_words
from nimbench.timer import ALL_TURNS, Forfeit, Game, Timer
from nimbench.tools import progress

Cost = Callable[[Game], int]
Play = tuple[Fixture, Game]

SEARCH_SECONDS = 60  # for one bot: the whole spread fits, even at half the clock a game
SECONDS_ONCE_LOST = 10  # after a forfeit, the verdict is known
FIRST_PASS_SHARE = 0.85  # the rest of the time is for playing games again
FULL_PLAYS, QUICK_PLAYS = 3, 2  # of the costliest games
NEAR = 0.97  # a game that recurs at this share of the costliest vouches for it
# A play that took this many times the worst game, and this much longer, was stalled.
STALL_FACTOR, STALL_NS = 1.5, 2_000_000
LONG_STALL_NS = 100_000_000  # a machine may stall so long once in a run, but hardly twice


@dataclass(frozen=True)
class Incident:
    """One play of a game, which was forfeited or stalled."""
    start: Heaps
    seat: str
    game_ns: int
    position: Sequence[int] | None  # in the turn that it forfeited, or else its last
    cause: str | None  # of the forfeit

    @property
    def fixture(self) -> Fixture:
        return Fixture(self.start, self.seat)


@dataclass(frozen=True)
class Worst:
    games: int
    games_planned: int
    game_ns: int
    start: Heaps
    seat: str
    turn_ns: int  # the slowest in any game
    position: Sequence[int] | None  # None if it was never asked to move
    peak_kib: int
    forfeits: list[Incident]
    stalls: list[Incident]  # the costliest first

    @property
    def fixture(self) -> Fixture:
        return Fixture(self.start, self.seat)


def clock(game: Game) -> int:
    return game.clock_ns


def slowest_turn(game: Game) -> int:
    return max(game.turns_ns, default=0)


def incident(fixture: Fixture, game: Game) -> Incident:
    return Incident(fixture.start, fixture.seat, game.clock_ns,
                    game.positions[-1] if game.positions else None, game.forfeit)


class Scorebook:
    """Every play of each game, by one bot."""

    def __init__(self, timer: Timer, bot: str) -> None:
        self.timer, self.bot = timer, bot
        self.plays: dict[Fixture, list[Game]] = defaultdict(list)
        self.seconds = 0.0  # spent on them

    def play(self, fixture: Fixture) -> Game:
        began = time.monotonic()
        try:
            self.timer.greet(self.bot, in_words(fixture.start), fixture.seat)
            game = self.timer.finish(ALL_TURNS)
        except Forfeit as forfeit:
            game = forfeit.game
        self.plays[fixture].append(game)
        self.seconds += time.monotonic() - began
        return game

    def all_plays(self) -> Iterator[Play]:
        return ((fixture, game) for fixture, games in self.plays.items() for game in games)

    def usual(self, fixture: Fixture, cost: Cost) -> Game:
        """The middle play, or the cheaper of the middle two: a stall can only add time."""
        games = sorted(self.plays[fixture], key=cost)
        return games[(len(games) - 1) // 2]

    def usual_plays(self, cost: Cost) -> list[Play]:
        """The costliest first."""
        return sorted(((fixture, self.usual(fixture, cost)) for fixture in self.plays),
                      key=lambda play: cost(play[1]), reverse=True)

    def times_out_often(self) -> bool:
        return sum(game.timed_out for _, game in self.all_plays()) > 1

    def doubtful(self, cost: Cost, plays: int) -> Fixture | None:
        """The costliest game, until it or one as costly has been played so often."""
        usual = self.usual_plays(cost)
        top, top_game = usual[0]
        vouched = any(len(self.plays[fixture]) >= plays and cost(game) >= NEAR * cost(top_game)
                      for fixture, game in usual)
        return None if vouched else top

    def replay_costliest(self, plays: int, deadline: Deadline) -> None:
        while not deadline.passed and not self.times_out_often():
            fixture = self.doubtful(clock, plays) or self.doubtful(slowest_turn, plays)
            if fixture is None:
                return
            progress(f"playing the costliest games again: {self.bot}")
            self.play(fixture)

    def sort_out(self) -> tuple[list[Play], list[Play]]:
        """The plays that count beside the usual ones, and those that are put down to a stall."""
        usual_ns = self.usual_plays(clock)[0][1].clock_ns
        limit_ns = max(STALL_FACTOR * usual_ns, usual_ns + STALL_NS)
        long_ns = max(limit_ns, usual_ns + LONG_STALL_NS)
        long_ones_recur = sum(game.clock_ns > long_ns for _, game in self.all_plays()) > 1
        counted, stalled = [], []
        for fixture, game in self.all_plays():
            broke_a_rule = game.forfeit and not game.timed_out
            if broke_a_rule or (long_ones_recur and game.clock_ns > long_ns):
                counted.append((fixture, game))
            elif game.clock_ns > limit_ns:
                stalled.append((fixture, game))
            elif game.timed_out:
                counted.append((fixture, game))
        return counted, stalled

    def worst(self, games_planned: int) -> Worst:
        counted, stalled = self.sort_out()

        def costliest(cost: Cost) -> Play:
            return max([self.usual_plays(cost)[0], *counted], key=lambda play: cost(play[1]))

        fixture, game = costliest(clock)
        _, slowest = costliest(slowest_turn)
        turn_ns, position = max(zip(slowest.turns_ns, slowest.positions), default=(0, None))
        forfeited = {fixture: own for fixture, own in counted if own.forfeit}
        stalls = [incident(*play) for play in stalled if clock(play[1]) > game.clock_ns]
        return Worst(games=len(self.plays), games_planned=games_planned, game_ns=game.clock_ns,
                     start=fixture.start, seat=fixture.seat, turn_ns=turn_ns, position=position,
                     peak_kib=max(own.peak_kib for _, own in self.all_plays()),
                     forfeits=[incident(*play) for play in forfeited.items()],
                     stalls=sorted(stalls, key=lambda stall: stall.game_ns, reverse=True))

    def turns(self) -> list[tuple[int, int]]:
        """For each turn of the usual plays, the stones that were left and its time."""
        return [(sum(position), ns) for _, game in self.usual_plays(clock)
                for position, ns in zip(game.positions, game.turns_ns)]


def search(timer: Timer, bots: Sequence[str], fixtures: Sequence[Fixture], plays: int,
           seconds: float = SEARCH_SECONDS) -> dict[str, Scorebook]:
    """Each bot has so many seconds. They take turns, so that the machine's drift touches all."""
    books = {bot: Scorebook(timer, bot) for bot in bots}
    allowed = dict.fromkeys(bots, FIRST_PASS_SHARE * seconds)
    with timer.on_cpus(1):
        for number, fixture in enumerate(fixtures, 1):
            for bot, book in books.items():
                if number == 1 or book.seconds < allowed[bot]:
                    progress(f"game {number} of {len(fixtures)}: {bot}")
                    if book.play(fixture).forfeit:
                        allowed[bot] = min(allowed[bot], SECONDS_ONCE_LOST)
        for book in books.values():
            book.replay_costliest(plays, Deadline.after(seconds - book.seconds))
    return books
