"""Measures, judges, reports, and gives the exit status."""
import os
from pathlib import Path

from nimbench.excuse import Grade
from nimbench.latency import charts, overhead, report
from nimbench.latency.measure import Settings, measure
from nimbench.latency.verdict import judge
from nimbench.outside import gnuplot
from nimbench.outside.cpus import machine
from nimbench.outside.timer import Bots, timer_for
from nimbench.outside.tools import Dirs, Failure, progress
from nimbench.search.first import Plan


def check_record(path: Path, bots: Bots) -> None:
    """Before the games, so that none is played for nothing."""
    if len(bots) > 3:
        raise Failure("--record takes one BOT")
    if os.path.lexists(path):
        raise Failure(f"{path} exists; name another file")
    path.touch()
    path.unlink()


def run(dirs: Dirs, bots: Bots, plan: Plan, settings: Settings, *, folder: Path,
        record: Path | None, as_json: bool) -> int:
    if not folder.is_dir():
        raise Failure(f"--charts needs a folder, and '{folder}' is none")
    if record:
        check_record(record, bots)
    with timer_for(dirs, bots) as timer:
        evidence, played = measure(timer, plan, settings)
    verdicts = {bot: judge(own, plan.games, settings.max_clock_ns) for bot, own in evidence.items()}
    summary = overhead.summarise(played)
    drawn = gnuplot.draw({
        folder / "nimbench-latency.png": charts.turns(played[overhead.ONE_CPU]),
        folder / "nimbench-load.png": charts.load(summary),
        folder / "nimbench-stones.png": charts.stones(evidence)})
    results = report.Results(machine(), bots, verdicts, summary, drawn, record, settings.quick)
    progress("")
    print(report.as_json(results) if as_json else report.as_text(results))
    if record:
        *_, users = verdicts.values()
        with record.open("x", encoding="utf-8") as file:
            print(users.worst.play.record, file=file)
    return 1 if any(verdict.grade == Grade.FAILS for verdict in verdicts.values()) else 0
