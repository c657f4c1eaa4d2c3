"""Looks into a bot's start: by /proc, strace, tools/marks.c and tools/sitecustomize.py."""
import os
import re
import shutil
import struct
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from nimbench.outside import procfs
from nimbench.outside.imports import Import, read_log
from nimbench.outside.timer import Timer, with_long_clock
from nimbench.outside.tools import Dirs, say
from nimbench.play import WON_GAME, Game, Play
from nimbench.text import printable


@dataclass(frozen=True)
class Start:
    play: Play
    # The rest is known only if the instruments left marks.
    phases: dict[str, float] = field(default_factory=dict)  # in the order in which they happen
    imports: Mapping[Import | None, float] = field(default_factory=dict)
    command: Sequence[str] = ()  # of the program that any wrapper leads to


@dataclass(frozen=True)
class Footprint:
    """What a bot and its children have used by the time of its OK."""
    libraries: Sequence[str] = ()
    processes: int | None = None
    page_faults: int | None = None
    peak_kib: int | None = None


class Marks(NamedTuple):
    """The moments that tools/marks.c records, in the order of its struct."""
    pid: int
    first_loaded_ns: int
    loaded_ns: int
    main_ns: int
    speaker_pid: int
    speaker_loaded_ns: int


MARKS = struct.Struct(f"{len(Marks._fields)}q")


def python_start(started: Play, marks: Marks, log: Path) -> Start | None:
    """Returns the phases of the start, if it was Python that said OK; otherwise None."""
    if not log.exists():
        return None
    script_ns, costs = read_log(log.read_text("utf-8"), started.ready_ns)
    if script_ns < marks.speaker_loaded_ns:
        return None  # the log is a launcher's, which has become another program since
    wrapper_ns = marks.speaker_loaded_ns - marks.first_loaded_ns
    imports_ns = costs.total()
    phases: dict[str, float] = {"wrapper": wrapper_ns,
                                "interpreter": script_ns - started.spawned_ns - wrapper_ns,
                                "imports": imports_ns,
                                "main": started.ready_ns - script_ns - imports_ns}
    return Start(started, phases, costs, procfs.command(marks.speaker_pid))


def native_start(started: Play, marks: Marks) -> Start | None:
    """Returns the phases of a compiled program's start, or None if it left no marks.

    The loader's phase still includes exec, and the time to load the instruments.
    """
    if marks.pid != started.pid or not marks.loaded_ns <= marks.main_ns <= started.ready_ns:
        return None
    phases: dict[str, float] = {"loader": marks.first_loaded_ns - started.spawned_ns,
                                "wrapper": marks.loaded_ns - marks.first_loaded_ns,
                                "initialisers": marks.main_ns - marks.loaded_ns,
                                "main": started.ready_ns - marks.main_ns}
    return Start(started, phases, command=procfs.command(marks.pid))


def instrumented_start(timer: Timer, bot: str, folder: Path) -> Start:
    file = folder / "marks"
    environment = {"NIMBENCH_MARKS": str(file)}
    for name, ours in ("LD_PRELOAD", folder / "marks.so"), ("PYTHONPATH", folder):
        environment[name] = f"{ours}:{os.environ[name]}" if os.environ.get(name) else str(ours)
    # A new file, since a process that an earlier start left may still have the old one mapped.
    for stale in file, *folder.glob("*.log"):
        stale.unlink(missing_ok=True)
    file.write_bytes(bytes(MARKS.size))
    started = timer.start(bot, with_long_clock(), environment=environment)
    marks = Marks(*MARKS.unpack(file.read_bytes()))
    start = (python_start(started, marks, folder / f"{marks.speaker_pid}.log")
             or native_start(started, marks)) if not started.forfeit else None
    timer.finish(started)
    return start or Start(started)


@contextmanager
def instruments_in(dirs: Dirs) -> Iterator[Path]:
    folder = dirs.scratch / "instruments"
    folder.mkdir()
    (folder / "marks.so").symlink_to(dirs.tool("marks.so"))
    shutil.copy(dirs.tool("sitecustomize.py"), folder)  # Python keeps its bytecode beside it
    # The variables cannot hold a path with a space or a colon, so they name it by a descriptor.
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield Path(f"/proc/{os.getpid()}/fd/{descriptor}")
    finally:
        os.close(descriptor)


def first_turn_and_footprint(timer: Timer, bot: str,
                             game: Game = WON_GAME) -> tuple[Play, Footprint]:
    started = timer.start(bot, game)
    if started.forfeit:
        return started, Footprint()
    pids = procfs.group(started.pid)
    libraries = sorted({printable(name) for pid in pids for name in procfs.libraries(pid)})
    footprint = Footprint(libraries, len(pids), sum(map(procfs.page_faults, pids)),
                          sum(map(procfs.peak_kib, pids)))
    return timer.finish(started, turns=1), footprint


def system_calls(dirs: Dirs, timer: Timer, bot: str) -> dict[str, int]:
    """Returns the count of each system call before the bot writes OK, the commonest first."""
    log = dirs.scratch / "trace"
    play = timer.finish(timer.start(bot, with_long_clock(), tool=["strace", "-f", "-o", str(log)]))
    if play.forfeit:
        say(f"note: no system calls for {bot}, since strace could not run it: {play.forfeit}")
        return {}
    before_ok = re.split(r'writev?\(1, [^"\n]*"OK', log.read_text(errors="replace"))[0]
    calls = re.findall(r"^\d+ +(\w+)\(", before_ok, re.MULTILINE)
    return dict(Counter(calls).most_common())
