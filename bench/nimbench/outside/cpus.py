"""The machine's processors, and who runs on them."""
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

# The last first, since the first usually takes the interrupts.
CPUS = sorted(os.sched_getaffinity(0), reverse=True)

# It ends by itself if this process is killed.
SPIN = """\
import os, sys
print(flush=True)
while os.getppid() == int(sys.argv[1]):
    sum(range(10**6))
"""


class PolicyRefused(Exception):
    """The kernel will not change a scheduling policy."""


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


@contextmanager
def busy_processes(count: int, cpu: int) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(count):
            spinner = stack.enter_context(subprocess.Popen(
                [sys.executable, "-c", SPIN, str(os.getpid())], stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL))
            stack.callback(spinner.kill)
            assert spinner.stdout
            spinner.stdout.readline()
            os.sched_setaffinity(spinner.pid, [cpu])
        yield


@contextmanager
def without_preemption(pid: int) -> Iterator[None]:
    """Until the end, neither the process nor its children take the CPU from whoever wakes them.

    After a sleep, Linux decides that by who has had more CPU time. A slower bot can then get the
    shorter path through the kernel, and seem to beat the floor by a fifth.
    """
    try:
        policy, priority = os.sched_getscheduler(pid), os.sched_getparam(pid)
        os.sched_setscheduler(pid, os.SCHED_BATCH, os.sched_param(0))
    except OSError as error:
        raise PolicyRefused(error.strerror) from error
    try:
        yield
    finally:
        os.sched_setscheduler(pid, policy, priority)
