"""Splits a bot's start-up into phases, by runs under tools/marks.c and tools/sitecustomize.py."""
import os
import shutil
import struct
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median

from nimbench.timer import TOOL_LIMIT_MS, Greeting, Timer
from nimbench.tools import Dirs

MARKS = struct.Struct("4q")  # as in marks.c
UNSEPARATED = "unseparated"
LEAST_IMPORT_NS = 50_000  # a module that is loaded already takes less


@dataclass(frozen=True)
class Phases:
    """Nanoseconds. The phases are in the order in which they happen."""
    phases: dict[str, float]
    imports: dict[str, float]


def python_phases(greeting: Greeting, log: Sequence[str], wrapper_ns: int) -> Phases:
    imports: Counter[str] = Counter()
    for began, ended, name in (line.split(" ", 2) for line in log[1:]):
        # The interpreter itself looks for usercustomize.
        if int(ended) <= greeting.ready_ns and name != "usercustomize":
            imports[name] += int(ended) - int(began)
    script_ns = int(log[0])
    return Phases({"wrapper": wrapper_ns,
                   "interpreter": script_ns - greeting.spawned_ns - wrapper_ns,
                   "imports": imports.total(),
                   "main": greeting.ready_ns - script_ns - imports.total()}, dict(imports))


class Instruments:
    def __init__(self, dirs: Dirs, library: str) -> None:
        hooks = dirs.scratch / "hooks"  # a copy, beside which Python can keep its bytecode
        hooks.mkdir()
        shutil.copy(dirs.tool("sitecustomize.py"), hooks)
        self.marks, self.imports = dirs.scratch / "marks", dirs.scratch / "imports"
        self.marks.touch()
        self.environment = {"NIMBENCH_MARKS": str(self.marks),
                            "NIMBENCH_IMPORTS": str(self.imports)}
        for name, ours in ("LD_PRELOAD", library), ("PYTHONPATH", str(hooks)):
            self.environment[name] = ":".join(filter(None, [ours, os.environ.get(name)]))

    def run(self, timer: Timer, bot: str) -> Phases:
        """One start. Its loader still holds exec, and the time to load the instruments."""
        with self.marks.open("r+b") as file:
            file.write(bytes(MARKS.size))
        self.imports.write_bytes(b"")
        greeting = timer.greet(bot, environment=self.environment, limit_ms=TOOL_LIMIT_MS)
        pid, first_loaded_ns, loaded_ns, main_ns = MARKS.unpack(self.marks.read_bytes())
        timer.finish()
        log = self.imports.read_text(errors="replace").splitlines()
        wrapper_ns = loaded_ns - first_loaded_ns
        if log and int(log[0]) < greeting.ready_ns:
            return python_phases(greeting, log, wrapper_ns)
        if pid != greeting.pid or not loaded_ns <= main_ns <= greeting.ready_ns:
            return Phases({UNSEPARATED: greeting.startup_ns}, {})
        return Phases({"loader": first_loaded_ns - greeting.spawned_ns, "wrapper": wrapper_ns,
                       "initialisers": main_ns - loaded_ns,
                       "main": greeting.ready_ns - main_ns}, {})


@contextmanager
def instruments(dirs: Dirs) -> Iterator[Instruments]:
    # LD_PRELOAD cannot hold a path with a space, and the installed one may have any.
    with open(dirs.tool("marks.so"), "rb") as library:
        yield Instruments(dirs, f"/proc/{os.getpid()}/fd/{library.fileno()}")


def medians(runs: Sequence[Mapping[str, float]]) -> dict[str, float]:
    return {name: median(run.get(name, 0) for run in runs) for name in runs[-1]}


def split(total_ns: float, runs: Sequence[Phases], exec_ns: float, instruments_ns: float) -> Phases:
    """The medians of the runs, scaled to add up to a total that was taken without instruments.

    No mark can be set inside the kernel, so `exec_ns` is the whole start-up of a program that
    does nothing. `instruments_ns` is what the instruments add to the floor's.
    """
    phases = medians([run.phases for run in runs]) if runs else {UNSEPARATED: total_ns}
    if not phases.get("wrapper"):
        phases.pop("wrapper", None)
    if "interpreter" in phases:
        phases["interpreter"] -= instruments_ns
    elif "loader" in phases:
        phases["loader"] -= instruments_ns + exec_ns
        phases = {"exec": exec_ns} | phases
    else:
        phases = {"exec": exec_ns, UNSEPARATED: total_ns - exec_ns}
    phases = {name: max(ns, 0) for name, ns in phases.items()}
    scale = total_ns / sum(phases.values())
    imports = medians([run.imports for run in runs]) if runs else {}
    return Phases({name: round(ns * scale) for name, ns in phases.items()},
                  {name: round(imports[name] * scale)
                   for name in sorted(imports, key=imports.__getitem__, reverse=True)
                   if imports[name] >= LEAST_IMPORT_NS})
