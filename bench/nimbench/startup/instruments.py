"""Starts a bot under tools/marks.c and tools/sitecustomize.py, and reads what they leave."""
import os
import shutil
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from nimbench import procfs
from nimbench.startup import imports
from nimbench.startup.phases import Start
from nimbench.timer import TOOL_LIMIT_MS, Greeting, Timer
from nimbench.tools import Dirs


class Marks(NamedTuple):
    """As in marks.c."""
    pid: int
    first_loaded_ns: int
    loaded_ns: int
    main_ns: int
    speaker_pid: int
    speaker_loaded_ns: int


MARKS = struct.Struct(f"{len(Marks._fields)}q")


def python_start(greeting: Greeting, marks: Marks, log: Path) -> Start | None:
    """If it was Python that said OK. All that came before that program is its wrapper."""
    if not log.exists():
        return None
    script_ns, modules = imports.read_log(log.read_text("utf-8"), greeting.ready_ns)
    if script_ns < marks.speaker_loaded_ns:
        return None  # the log is a launcher's, which has become another program since
    wrapper_ns = marks.speaker_loaded_ns - marks.first_loaded_ns
    imports_ns = sum(module.self_ns for module in modules.values())
    phases = {"wrapper": wrapper_ns,
              "interpreter": script_ns - greeting.spawned_ns - wrapper_ns,
              "imports": imports_ns,
              "main": greeting.ready_ns - script_ns - imports_ns}
    return Start(greeting.startup_ns, phases, modules, procfs.command(marks.speaker_pid))


def native_start(greeting: Greeting, marks: Marks) -> Start | None:
    """Its loader still holds exec, and the time to load the instruments."""
    if marks.pid != greeting.pid or not marks.loaded_ns <= marks.main_ns <= greeting.ready_ns:
        return None
    phases: dict[str, float] = {"loader": marks.first_loaded_ns - greeting.spawned_ns,
                                "wrapper": marks.loaded_ns - marks.first_loaded_ns,
                                "initialisers": marks.main_ns - marks.loaded_ns,
                                "main": greeting.ready_ns - marks.main_ns}
    return Start(greeting.startup_ns, phases, command=procfs.command(marks.pid))


class Instruments:
    def __init__(self, folder: Path) -> None:
        self.folder, self.marks = folder, folder / "marks"
        self.environment = {"NIMBENCH_MARKS": str(self.marks)}
        for name, ours in ("LD_PRELOAD", folder / "marks.so"), ("PYTHONPATH", folder):
            theirs = os.environ.get(name)
            self.environment[name] = f"{ours}:{theirs}" if theirs else str(ours)

    def start(self, timer: Timer, bot: str) -> Start:
        """It has no phases if the instruments left no marks."""
        # A new file, since a process that an earlier start left may still have the old one mapped.
        for stale in self.marks, *self.folder.glob("*.log"):
            stale.unlink(missing_ok=True)
        self.marks.write_bytes(bytes(MARKS.size))
        greeting = timer.greet(bot, environment=self.environment, limit_ms=TOOL_LIMIT_MS)
        marks = Marks(*MARKS.unpack(self.marks.read_bytes()))
        start = (python_start(greeting, marks, self.folder / f"{marks.speaker_pid}.log")
                 or native_start(greeting, marks) or Start(greeting.startup_ns))
        timer.finish()
        return start


@contextmanager
def instruments_in(dirs: Dirs) -> Iterator[Instruments]:
    folder = dirs.scratch / "instruments"
    folder.mkdir()
    (folder / "marks.so").symlink_to(dirs.tool("marks.so"))
    shutil.copy(dirs.tool("sitecustomize.py"), folder)  # Python keeps its bytecode beside it
    # The variables cannot hold a path with a space or a colon, so they name it by a descriptor.
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield Instruments(Path(f"/proc/{os.getpid()}/fd/{descriptor}"))
    finally:
        os.close(descriptor)
