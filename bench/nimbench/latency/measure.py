"""Finds each bot's worst game, and then times its turns."""
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from nimbench import worst
from nimbench.latency import overhead
from nimbench.latency.overhead import IDLING, LOADS, ONE_CPU, Judge, Played, Summary, under
from nimbench.rounds import NEVER, QUICK_SECONDS, Deadline
from nimbench.spread import Fixture
from nimbench.timer import FIRST, FLOOR, NIMBOT, Bots, timer_for
from nimbench.tools import Dirs
from nimbench.worst import Worst

QUICK_SEARCH_SHARE = 0.75  # of the time


@dataclass(frozen=True)
class Results:
    bots: Bots
    worst: dict[str, Worst]  # the floor has none, as it can play only one game
    turns: dict[str, list[tuple[int, int]]]  # the stones left, and the time
    played: dict[Judge, Played]
    quick: bool

    @cached_property
    def summary(self) -> Summary:
        return overhead.summarise(self.played)

    def forfeit_under_load(self, bot: str) -> str | None:
        loaded = under(self.summary, LOADS).items()
        return next((f"{judge}: {own[bot].forfeit}" for judge, own in loaded if own[bot].forfeit),
                    None)

    def is_past(self, bot: str, max_clock_ms: float | None) -> bool:
        return (max_clock_ms is not None and bot in self.worst
                and self.worst[bot].game_ns > max_clock_ms * 1e6)

    def passes(self, bot: str, max_clock_ms: float | None) -> bool:
        forfeited = bot in self.worst and self.worst[bot].forfeits
        return not (forfeited or self.forfeit_under_load(bot) or self.is_past(bot, max_clock_ms))


def measure(dirs: Dirs, bots: Bots, fixtures: Sequence[Fixture], load: bool,
            quick: bool) -> Results:
    users = [bot for bot in bots if bot not in (FLOOR, NIMBOT)]
    sharers = max(len(users), 1)  # nimbot needs next to no time
    deadline = Deadline.after(QUICK_SECONDS * sharers) if quick else NEVER
    efforts = dict.fromkeys([ONE_CPU, IDLING], overhead.QUICK if quick else overhead.FULL)
    if load:
        efforts |= dict.fromkeys(LOADS, overhead.of_games(5 if quick else overhead.LOAD_GAMES))
    with timer_for(dirs, bots) as timer:
        books = worst.search(
            timer, [NIMBOT, *users], fixtures, worst.QUICK_PLAYS if quick else worst.FULL_PLAYS,
            min(QUICK_SEARCH_SHARE * deadline.left / sharers, worst.SEARCH_SECONDS))
        played = overhead.play_under(timer, list(bots), efforts, deadline)
    # A forfeit while the overhead was timed, with no load, counts like any other.
    for bot, book in books.items():
        fixture = Fixture(tuple(map(int, timer.long_starts[bot].split())), FIRST)
        for judge in played.keys() - LOADS:
            if game := played[judge][bot].lost:
                book.plays[fixture].append(game)
    return Results(bots, {bot: book.worst(len(fixtures)) for bot, book in books.items()},
                   {bot: book.turns() for bot, book in books.items()}, played, quick)
