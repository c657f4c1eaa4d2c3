"""Running other programs, and what every command does at its start and its end."""
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NoReturn

Command = list[str]


class Failure(Exception):
    """An error that is shown as one line."""


@dataclass(frozen=True)
class Dirs:
    tools: Path
    scratch: Path

    def tool(self, name: str) -> str:
        return str(self.tools / name)


def printable(text: str) -> str:
    """A user's text on one line, with escapes for controls and for bytes that are not UTF-8."""
    text = os.fsencode(text).decode(errors="backslashreplace")
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def progress(text: str) -> None:
    """On a terminal, a line that the next one replaces. An empty text clears it."""
    if sys.stderr.isatty():
        no_wrap, wrap, erase = "\033[?7l", "\033[?7h", "\033[K"
        print(f"{erase}{no_wrap}{printable(text)}{wrap}", end="\r", file=sys.stderr, flush=True)


def say(text: str) -> None:
    progress("")
    print(printable(text), file=sys.stderr, flush=True)


def has_tool(name: str, loss: str) -> bool:
    """Whether it is installed. If not, a note says what is lost."""
    found = shutil.which(name) is not None
    if not found:
        say(f"note: no {loss}, since {name} is not installed")
    return found


def run(command: Sequence[str]) -> str:
    """The command's stdout. Its stderr is shown only if it fails."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace",
                          stdin=subprocess.DEVNULL)
    if done.returncode != 0:
        sys.stderr.write(done.stderr)
        raise Failure(f"{Path(command[0]).name} failed with status {done.returncode}")
    return done.stdout


def replace_file(path: Path, content: bytes) -> None:
    """Whole or not at all. A symlink is followed, and a pipe or a device written directly."""
    path = path.resolve()
    if path.exists() and not path.is_file():
        path.write_bytes(content)
        return
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".nimbench-") as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(content)
        draft.replace(path)


def to_json(value: object) -> str:
    return json.dumps(value, indent=1, default=asdict)


def main_of(name: str, tools: Path, body: Callable[[Dirs], int]) -> NoReturn:
    """Runs a command's body with a scratch folder, and exits as the project's programs do."""
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda caught, _: sys.exit(128 + caught))
    try:
        with (tempfile.TemporaryDirectory(prefix="nimbench-") as scratch,
              open(1, "w", buffering=1, encoding="utf-8", closefd=False) as sys.stdout):
            os.environ["TMPDIR"] = scratch
            sys.exit(body(Dirs(tools.resolve(), Path(scratch))))
    except (Failure, OSError) as error:
        say(f"{name}: {error}")
        sys.exit(2)
    finally:
        progress("")


# The last first, since the first usually takes the interrupts.
CPUS = sorted(os.sched_getaffinity(0), reverse=True)


@contextmanager
def on_cpus(cpus: Sequence[int], pid: int = 0) -> Iterator[None]:
    """Confines a process, by default this one, and all that it starts."""
    before = os.sched_getaffinity(pid)
    os.sched_setaffinity(pid, cpus)
    try:
        yield
    finally:
        os.sched_setaffinity(pid, before)


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.split(":")[1].strip() for line in lines if line.startswith("model name")),
                 os.uname().machine)
    cpus = f"{len(CPUS)} CPUs" if len(CPUS) > 1 else "1 CPU"
    return f"{model}, {cpus}, Linux {os.uname().release}"
