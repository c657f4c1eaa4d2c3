"""Running other programs, and what every command does at its start and its end."""
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn, TypeVar

from nimbench.outside.clock import CLOCK, Deadline
from nimbench.text import printable, rough_duration

Command = list[str]
Item = TypeVar("Item")

LOG_LINE_SECONDS = 30  # between two lines of progress, where stderr is a log and not a terminal


class Failure(Exception):
    """An error that is shown as one line."""


@dataclass(frozen=True)
class Dirs:
    tools: Path
    scratch: Path

    def tool(self, name: str) -> str:
        return str(self.tools / name)


def progress(text: str) -> None:
    """Shows a line that the next one replaces, on a terminal only. An empty text clears it."""
    if sys.stderr.isatty():
        no_wrap, wrap, erase = "\033[?7l", "\033[?7h", "\033[K"
        print(f"{erase}{no_wrap}{printable(text)}{wrap}", end="\r", file=sys.stderr, flush=True)


def with_progress(title: str, games: Iterable[Item], deadline: Deadline,
                  planned: int | None = None) -> Iterator[Item]:
    """Yields the games, and shows how many have been played and how much time is left.

    With `planned`, the time left is what the rest of so many games would take at the speed so far.
    """
    began, next_log_line = CLOCK.now(), Deadline.after(LOG_LINE_SECONDS)
    for played, game in enumerate(games, 1):
        seconds, total = deadline.seconds_left, ""
        if planned is not None:
            seconds = min(seconds, (CLOCK.now() - began) * (planned - played) / played)
            total = f" of {planned}"
        line = f"{title}: game {played}{total}, {rough_duration(seconds)} left"
        progress(line)
        if next_log_line.passed and not sys.stderr.isatty():
            say(line)
            next_log_line = Deadline.after(LOG_LINE_SECONDS)
        yield game


def say(text: str) -> None:
    """Prints a note on stderr. A failure to do so is ignored, as it must not cost the report."""
    with suppress(OSError):
        progress("")
        print(printable(text), file=sys.stderr, flush=True)


def has_tool(name: str, loss: str) -> bool:
    """Returns whether the program is installed. If not, a note says what is lost."""
    found = shutil.which(name) is not None
    if not found:
        say(f"note: no {loss}, since {name} is not installed")
    return found


def run(command: Sequence[str]) -> str:
    """Returns the command's stdout. Its stderr is shown only if it fails."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace",
                          stdin=subprocess.DEVNULL)
    if done.returncode != 0:
        sys.stderr.write(done.stderr)
        raise Failure(f"{Path(command[0]).name} failed with status {done.returncode}")
    return done.stdout


def replace_file(path: Path, content: bytes) -> None:
    """Writes the file whole or not at all. It follows a symlink, and writes to a pipe directly."""
    path = path.resolve()
    if path.exists() and not path.is_file():
        path.write_bytes(content)
        return
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".nimbench-") as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(content)
        draft.replace(path)


def run_main(name: str, tools: Path, body: Callable[[Dirs], int]) -> NoReturn:
    """Runs a command's body with a scratch folder, and exits as the project's programs do."""
    for number in signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda caught, _: sys.exit(128 + caught))
    signal.signal(signal.SIGCONT, lambda *_: CLOCK.note_pause())
    # Otherwise a pipe or a file could be given the number of a closed stdout or stderr.
    while (descriptor := os.open(os.devnull, os.O_RDONLY)) <= 2:
        os.set_inheritable(descriptor, True)
    sys.stderr = sys.stderr or open(os.devnull, "w")
    try:
        with (tempfile.TemporaryDirectory(prefix="nimbench-") as scratch,
              open(1, "w", buffering=1, encoding="utf-8", closefd=False) as sys.stdout):
            os.environ["TMPDIR"] = scratch
            sys.exit(body(Dirs(tools.resolve(), Path(scratch))))
    except (Failure, OSError) as error:
        say(f"{name}: {error}")
        sys.exit(2)
    except Exception:  # Python would exit with 1, which means that a bot has failed
        traceback.print_exc()
        sys.exit(2)
    finally:
        progress("")
