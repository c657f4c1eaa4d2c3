"""`nimbench latency`, from its first game to its exit status."""
import os
from pathlib import Path

from nimbench.commands import Commands
from nimbench.latency import charts, report
from nimbench.latency.evidence import ONE_CPU
from nimbench.latency.measure import Settings, judged_bots, measure
from nimbench.latency.overhead import summarise
from nimbench.latency.verdict import verdict_of
from nimbench.outside import gnuplot
from nimbench.outside.cpus import machine
from nimbench.outside.timer import Bots, open_timer
from nimbench.outside.tools import Dirs, Failure, progress, replace_file, say
from nimbench.search.fixed import Plan


def check_record(path: Path) -> None:
    if os.path.lexists(path):
        raise Failure(f"{path} exists; name another file")
    path.touch()
    path.unlink()


def save_record(path: Path, line: str) -> bool:
    """Returns whether the record was saved. If not, a note says why, and the report goes on."""
    try:
        check_record(path)
        replace_file(path, f"{line}\n".encode())
        return True
    except (Failure, OSError) as error:
        say(f"nimbench: no record in {path}: {error}")
        return False


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Failure(f"--charts cannot make the folder '{folder}': {error.strerror}") from error


def run(dirs: Dirs, bots: Bots, plan: Plan, settings: Settings, commands: Commands, *,
        folder: Path, record: Path | None, as_json: bool) -> int:
    judged = judged_bots(bots)
    if record and len(judged) > 1:
        raise Failure("--record takes one BOT")
    make_folder(folder)
    if record:
        check_record(record)  # now too, so that no game is played for nothing
    with open_timer(dirs, bots) as timer:
        evidence, timed = measure(timer, plan, settings)
    verdicts = {bot: verdict_of(evidence[bot], settings.max_clock_ns) for bot in evidence}
    saved = record if record and save_record(record, verdicts[judged[0]].play.record) else None
    summary = summarise(timed)
    drawn = gnuplot.draw({folder / "nimbench-latency.png": charts.turns(timed.get(ONE_CPU, {})),
                          folder / "nimbench-load.png": charts.load(summary),
                          folder / "nimbench-stones.png": charts.stones(evidence)})
    results = report.Results(machine(), bots, judged, verdicts, summary, commands, drawn, saved,
                             settings.quick)
    progress("")
    print(report.as_json(results) if as_json else report.as_text(results))
    return 2 if record and not saved else results.outcome.exit_status
