"""Plays, decides, reports, and gives the exit status."""
import os
from pathlib import Path

from nimbench.latency import charts, report
from nimbench.latency.evidence import ONE_CPU
from nimbench.latency.measure import Settings, measure
from nimbench.latency.overhead import summarise
from nimbench.latency.verdict import verdict_of
from nimbench.outside import gnuplot
from nimbench.outside.cpus import machine
from nimbench.outside.timer import Bots, open_timer
from nimbench.outside.tools import Dirs, Failure, progress, replace_file, say
from nimbench.play import FLOOR, NIMBOT
from nimbench.search.fixed import Plan


def check_record(path: Path) -> None:
    if os.path.lexists(path):
        raise Failure(f"{path} exists; name another file")
    path.touch()
    path.unlink()


def save_record(path: Path, line: str) -> bool:
    """Whether it is saved, whole. If not, a note says why, and the report can still be printed."""
    try:
        check_record(path)
        replace_file(path, f"{line}\n".encode())
        return True
    except (Failure, OSError) as error:
        say(f"nimbench: no record in {path}: {error}")
        return False


def run(dirs: Dirs, bots: Bots, plan: Plan, settings: Settings, *, folder: Path,
        record: Path | None, as_json: bool) -> int:
    deciding = [bot for bot in bots if bot not in (FLOOR, NIMBOT)] or [NIMBOT]
    if not folder.is_dir():
        raise Failure(f"--charts needs a folder, and '{folder}' is none")
    if record and len(deciding) > 1:
        raise Failure("--record takes one BOT")
    if record:
        check_record(record)  # now too, so that no game is played for nothing
    with open_timer(dirs, bots) as timer:
        evidence, timed = measure(timer, plan, settings)
    verdicts = {bot: verdict_of(evidence[bot], settings.max_clock_ns) for bot in evidence}
    saved = [record] if record and save_record(record, verdicts[deciding[0]].play.record) else []
    summary = summarise(timed)
    drawn = gnuplot.draw({folder / "nimbench-latency.png": charts.turns(timed[ONE_CPU]),
                          folder / "nimbench-load.png": charts.load(summary),
                          folder / "nimbench-stones.png": charts.stones(evidence)})
    results = report.Results(machine(), bots, verdicts, summary, drawn, saved, settings.quick)
    progress("")
    print(report.as_json(results) if as_json else report.as_text(results))
    if record and not saved:
        return 2
    return 1 if any(verdicts[bot].grade.fails for bot in deciding) else 0
