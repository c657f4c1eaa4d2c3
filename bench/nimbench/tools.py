"""Running the measuring tools, and the arithmetic on what they print."""
import json
import math
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

Command = list[str]


class Failure(Exception):
    """An error that is shown as one line."""


@dataclass(frozen=True)
class Dirs:
    build: Path
    scratch: Path

    def tool(self, name: str) -> str:
        return str(self.build / "bench" / name)

    def with_stdin(self, command: Command, stdin: Path, seconds: int) -> Command:
        """The command with a file as its stdin and a time limit, and no shell."""
        return [self.tool("with_stdin"), str(seconds), str(stdin), *command]


def run(command: Sequence[str]) -> str:
    """The command's stdout. Its stderr is shown only if it fails."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace",
                          stdin=subprocess.DEVNULL)
    if done.returncode != 0:
        sys.stderr.write(done.stderr)
        raise Failure(f"{Path(command[0]).name} failed with status {done.returncode}")
    return done.stdout


def main_of(name: str, build: Path, body: Callable[[Dirs], int]) -> None:
    """Runs a script's body with a scratch folder, and exits as the project's programs do."""
    try:
        with tempfile.TemporaryDirectory(prefix="nimbot-") as scratch:
            os.environ["TMPDIR"] = scratch
            os.environ["LC_ALL"] = "C.UTF-8"
            sys.exit(body(Dirs(build.resolve(), Path(scratch))))
    except (Failure, OSError) as error:
        print(f"{name}: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def allowed_cpus() -> list[int]:
    """The last first, since the first usually takes the interrupts."""
    return sorted(os.sched_getaffinity(0), reverse=True)


@contextmanager
def on_cpus(count: int) -> Iterator[None]:
    """Confines this process, and all that it starts."""
    before = allowed_cpus()
    os.sched_setaffinity(0, before[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def percentile(ordered: Sequence[float], percent: float) -> float:
    """By nearest rank."""
    return ordered[max(math.ceil(len(ordered) * percent / 100) - 1, 0)]


def hyperfine(dirs: Dirs, commands: Sequence[Command], rounds: int, runs: int) -> list[float]:
    """Each command's median in seconds. Short rounds spread any drift over all of them."""
    times: list[list[float]] = [[] for _ in commands]
    export = dirs.scratch / "hyperfine.json"
    for _ in range(rounds):
        run(["hyperfine", "-N", "--style=none", f"--runs={runs}", f"--export-json={export}",
             *map(shlex.join, commands)])
        for own, result in zip(times, json.loads(export.read_text())["results"]):
            own.extend(result["times"])
    return [percentile(sorted(own), 50) for own in times]


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.split(":")[1].strip() for line in lines if line.startswith("model name")),
                 os.uname().machine)
    compiler = run(["g++", "-dumpfullversion"]).strip()
    return f"{model}, {len(allowed_cpus())} CPUs, Linux {os.uname().release}, g++ {compiler}"
