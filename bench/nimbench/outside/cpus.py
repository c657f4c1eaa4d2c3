"""The machine's processors, and who runs on them."""
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

CPUS = sorted(os.sched_getaffinity(0))
BOTS_CPU = CPUS[-1]  # since the first usually takes the interrupts


class PolicyRefused(Exception):
    """The kernel will not change a scheduling policy."""


@contextmanager
def on_cpus(cpus: Sequence[int]) -> Iterator[None]:
    """Confines this process, and all that it starts, to those CPUs."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cpus)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def drop_real_time_policy(pid: int) -> None:
    """Gives the process, and all that it starts, the ordinary policy if it has a real-time one.

    Under `chrt`, a busy process would otherwise never let the bot run.
    """
    if os.sched_getscheduler(pid) in (os.SCHED_FIFO, os.SCHED_RR):
        os.sched_setscheduler(pid, os.SCHED_OTHER, os.sched_param(0))


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.split(":")[1].strip() for line in lines if line.startswith("model name")),
                 os.uname().machine)
    cpus = f"{len(CPUS)} CPUs" if len(CPUS) > 1 else "1 CPU"
    return f"{model}, {cpus}, Linux {os.uname().release}"


@contextmanager
def without_preemption(pid: int) -> Iterator[None]:
    """Keeps the process and its children from taking the CPU away from whoever wakes them.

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
