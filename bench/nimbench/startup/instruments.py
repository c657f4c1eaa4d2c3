"""Starts a bot under tools/marks.c and tools/sitecustomize.py, and reads what they leave."""
import os
import shutil
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from nimbench.outside import procfs
from nimbench.outside.timer import Timer, unhurried
from nimbench.outside.tools import Dirs
from nimbench.play import Play
from nimbench.startup import imports
from nimbench.startup.profile import Start


class Marks(NamedTuple):
    """As in marks.c."""
    pid: int
    first_loaded_ns: int
    loaded_ns: int
    main_ns: int
    speaker_pid: int
    speaker_loaded_ns: int


MARKS = struct.Struct(f"{len(Marks._fields)}q")


def python_start(greeting: Play, marks: Marks, log: Path) -> Start | None:
    """If it was Python that said OK. All that came before that program is its wrapper."""
    if not log.exists():
        return None
    script_ns, costs = imports.read_log(log.read_text("utf-8"), greeting.ready_ns)
    if script_ns < marks.speaker_loaded_ns:
        return None  # the log is a launcher's, which has become another program since
    wrapper_ns = marks.speaker_loaded_ns - marks.first_loaded_ns
    imports_ns = costs.total()
    phases: dict[str, float] = {"wrapper": wrapper_ns,
                                "interpreter": script_ns - greeting.spawned_ns - wrapper_ns,
                                "imports": imports_ns,
                                "main": greeting.ready_ns - script_ns - imports_ns}
    return Start(greeting.startup_ns, phases, costs, procfs.command(marks.speaker_pid))


def native_start(greeting: Play, marks: Marks) -> Start | None:
    """Its loader still holds exec, and the time to load the instruments."""
    if marks.pid != greeting.pid or not marks.loaded_ns <= marks.main_ns <= greeting.ready_ns:
        return None
    phases: dict[str, float] = {"loader": marks.first_loaded_ns - greeting.spawned_ns,
                                "wrapper": marks.loaded_ns - marks.first_loaded_ns,
                                "initialisers": marks.main_ns - marks.loaded_ns,
                                "main": greeting.ready_ns - marks.main_ns}
    return Start(greeting.startup_ns, phases, command=procfs.command(marks.pid))


def marked_start(timer: Timer, bot: str, folder: Path) -> Start:
    """It has no phases if the instruments left no marks."""
    file = folder / "marks"
    environment = {"NIMBENCH_MARKS": str(file)}
    for name, ours in ("LD_PRELOAD", folder / "marks.so"), ("PYTHONPATH", folder):
        environment[name] = f"{ours}:{os.environ[name]}" if os.environ.get(name) else str(ours)
    # A new file, since a process that an earlier start left may still have the old one mapped.
    for stale in file, *folder.glob("*.log"):
        stale.unlink(missing_ok=True)
    file.write_bytes(bytes(MARKS.size))
    greeting = timer.greet(bot, unhurried(), environment=environment)
    marks = Marks(*MARKS.unpack(file.read_bytes()))
    start = (python_start(greeting, marks, folder / f"{marks.speaker_pid}.log")
             or native_start(greeting, marks) or Start(greeting.startup_ns))
    timer.finish()
    return start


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
