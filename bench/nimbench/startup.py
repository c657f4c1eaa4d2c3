"""How long a bot takes to start, and where that time goes."""
import os
import re
import select
import signal
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nimbench.bots import Bots, play
from nimbench.tools import Command, Failure, Dirs, hyperfine, percentile

HANDSHAKE = "1\n1\nREADY FIRST\n"
HANDSHAKE_SECONDS = 3
TRACED_SECONDS = 30


def spawn_to_ok(dirs: Dirs, bots: Bots, rounds: int) -> tuple[dict[str, float], dict[str, str]]:
    """Median nanoseconds for those that said OK, and the cause for those that never did."""
    results = play(dirs, bots, "1", rounds)
    return ({name: percentile(own.startups, 50) for name, own in results.items() if own.startups},
            {name: str(own.forfeit) for name, own in results.items() if not own.startups})


def whole_runs(dirs: Dirs, bots: Bots, rounds: int) -> dict[str, float]:
    """Median nanoseconds from start to exit, for those that exit with status 0 on FINISH."""
    script = dirs.scratch / "handshake"
    script.write_text(HANDSHAKE + "FINISH\n")
    wrapped = {name: dirs.with_stdin(command, script, HANDSHAKE_SECONDS)
               for name, command in bots.items()}
    clean = {name: command for name, command in wrapped.items() if exits_cleanly(command)}
    seconds = hyperfine(dirs, list(clean.values()), rounds, runs=5) if clean else []
    return {name: own * 1e9 for name, own in zip(clean, seconds)}


@contextmanager
def in_own_group(command: Command, stdout: int,
                 env: dict[str, str] | None = None) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=stdout, stderr=subprocess.DEVNULL,
                          env=env, bufsize=0, start_new_session=True) as process:
        try:
            yield process
        finally:
            # Nothing has reaped it yet, so the group's number is still ours.
            os.killpg(process.pid, signal.SIGKILL)


def exits_cleanly(command: Command) -> bool:
    with in_own_group(command, subprocess.DEVNULL) as process:
        deadline = time.monotonic() + HANDSHAKE_SECONDS
        peek = os.WEXITED | os.WNOHANG | os.WNOWAIT
        while not os.waitid(os.P_PID, process.pid, peek) and time.monotonic() < deadline:
            time.sleep(0.005)
    return process.returncode == 0


@contextmanager
def greeted(command: Command,
            env: dict[str, str] | None = None) -> Iterator["subprocess.Popen[bytes]"]:
    """The bot, alive and waiting, just after its OK."""
    with in_own_group(command, subprocess.PIPE, env) as process:
        assert process.stdin and process.stdout
        process.stdin.write(HANDSHAKE.encode())
        if not (select.select([process.stdout], [], [], TRACED_SECONDS)[0]
                and process.stdout.read(2)):
            raise Failure(f"no handshake from {' '.join(command)}")
        yield process


def footprint(command: Command) -> tuple[int, int]:
    """Page faults and peak resident KiB up to OK, with those of a wrapper script's children."""
    faults = peak = 0
    with greeted(command) as process:
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                fields = stat.read_text(errors="replace").rpartition(")")[2].split()
                if int(fields[2]) == process.pid:  # its process group
                    faults += sum(map(int, fields[7:11]))
                    status = stat.with_name("status").read_text(errors="replace")
                    peak += sum(map(int, re.findall(r"VmHWM:\s*(\d+)", status)))
    return faults, peak


def loader_work(dirs: Dirs, command: Command) -> tuple[int, int]:
    """Cycles in glibc's dynamic loader and symbols that it looked up, by its own count."""
    log = dirs.scratch / "loader"
    with greeted(command, {**os.environ, "LD_DEBUG": "statistics", "LD_DEBUG_OUTPUT": str(log)}):
        pass
    text = ""
    for path in dirs.scratch.glob("loader.*"):
        text += path.read_text()
        path.unlink()
    return (sum(map(int, re.findall(r"time in dynamic loader: (\d+)", text))),
            sum(map(int, re.findall(r":\s+number of relocations: (\d+)", text))))


def system_calls(dirs: Dirs, command: Command) -> Counter[str]:
    """Those before the first write to stdout that starts with OK."""
    log = dirs.scratch / "trace"
    with greeted(["strace", "-f", "-o", str(log), *command]):
        pass
    before = re.split(r'writev?\(1, [^"]*"O', log.read_text(errors="replace"))[0]
    return Counter(re.findall(r"^\d+ +(\w+)\(", before, re.MULTILINE))
