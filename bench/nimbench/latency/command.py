"""Measures, reports, and gives the exit status."""
from collections.abc import Sequence
from pathlib import Path

from nimbench import chart, worst
from nimbench.latency import overhead, report
from nimbench.latency.overhead import IDLING, LOADS, ONE_CPU
from nimbench.latency.report import Results
from nimbench.rounds import NEVER, QUICK_SECONDS, Deadline
from nimbench.spread import Fixture
from nimbench.timer import FIRST, FLOOR, NIMBOT, Bots, timer_for
from nimbench.tools import Dirs, Failure, progress

QUICK_SEARCH_SHARE = 0.75  # of the time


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


def draw(results: Results, folder: Path) -> list[Path]:
    """Returns the charts that were written."""
    scripts = {"nimbench-latency.png": report.turns_chart(results.played),
               "nimbench-load.png": report.load_chart(results.summary),
               "nimbench-stones.png": chart.stones(results.turns)}
    return chart.draw({folder / name: script for name, script in scripts.items()})


def run(dirs: Dirs, bots: Bots, fixtures: Sequence[Fixture], *, folder: Path, load: bool,
        max_clock_ms: float | None, quick: bool, as_json: bool) -> int:
    if not folder.is_dir():
        raise Failure(f"--charts needs a folder, and '{folder}' is none")
    results = measure(dirs, bots, fixtures, load, quick)
    charts = draw(results, folder)
    progress("")
    print(report.as_json(results, charts, max_clock_ms) if as_json else
          report.as_text(results, charts, max_clock_ms))
    return 0 if all(results.passes(bot, max_clock_ms) for bot in bots) else 1
