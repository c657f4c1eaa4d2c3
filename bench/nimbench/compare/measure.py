"""Plays the two bots, and returns the rows of their comparison."""
from collections.abc import Sequence
from dataclasses import dataclass

from nimbench.compare import games, instructions, turns
from nimbench.compare.verdict import Comparison
from nimbench.rounds import QUICK_SECONDS, Deadline
from nimbench.spread import Fixture, in_words
from nimbench.timer import Bots, timer_for
from nimbench.tools import Dirs, Failure, printable, progress
from nimbench.worst import FULL_PLAYS, QUICK_PLAYS, Scorebook, Worst

FULL_SECONDS = 240  # only slow bots need so long
OLD, NEW = "OLD", "NEW"


@dataclass(frozen=True)
class Results:
    bots: Bots
    names: dict[str, str]  # for people
    rows: list[Comparison]
    starts_played_alike: list[str]
    worst: dict[str, Worst]
    quick: bool


def compare(dirs: Dirs, old_bot: str, new_bot: str, fixtures: Sequence[Fixture],
            quick: bool) -> Results:
    """Each stage may take a share of the time that is left."""
    deadline = Deadline.after(QUICK_SECONDS if quick else FULL_SECONDS)
    bots = {OLD: old_bot, NEW: new_bot}
    with timer_for(dirs, bots) as timer:
        old, new = books = Scorebook(timer, OLD), Scorebook(timer, NEW)

        def both_worst() -> tuple[Worst, Worst]:
            return old.worst(len(fixtures)), new.worst(len(fixtures))

        with timer.on_cpus(1):
            pairs = games.play_pairs(old, new, fixtures, deadline.share(0.5))
            if not any(game.startup_ns for game, _ in pairs):
                raise Failure(f"{OLD} never said OK: {pairs[0][0].forfeit}")
            for book in books:
                book.replay_costliest(QUICK_PLAYS if quick else FULL_PLAYS, deadline.share(0.1))
            old_worst, new_worst = both_worst()
            game_rows = games.clock_rows(pairs) + games.worst_rows(old, new, old_worst, new_worst,
                                                                   deadline.share(0.9))
            alike = turns.played_alike(old, new)
            timed = alike or turns.longest_games(old, new)[:1]
            turn_rows = turns.rows(old, new, timed, pairs, turns.QUICK if quick else turns.FULL,
                                   deadline.share(0.6))
            old_worst, new_worst = both_worst()  # with any forfeit in those further games
            game_rows += games.forfeit_rows(old, new, old_worst, new_worst, deadline)
        turn_rows += instructions.rows(dirs, timer, OLD, NEW, in_words(timed[0].start), deadline)
    progress("")
    names = {bot: printable(name) for bot, name in bots.items()}
    return Results(bots, names, turn_rows + game_rows, [in_words(own.start) for own in alike],
                   {OLD: old_worst, NEW: new_worst}, quick)
