"""Measures, reports, and gives the exit status."""
from collections.abc import Sequence
from pathlib import Path

from nimbench import chart
from nimbench.latency import report
from nimbench.latency.measure import Results, measure
from nimbench.spread import Fixture
from nimbench.timer import Bots
from nimbench.tools import Dirs, Failure, progress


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
