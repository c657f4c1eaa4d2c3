"""What Linux says about running processes."""
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Process:
    pid: int
    parent: int
    group: int
    page_faults: int  # with those of the children that it has waited for


def read(pid: int, name: str) -> str:
    """Empty once the process is gone."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/{name}").read_text(errors="replace")
    return ""


def processes() -> Iterator[Process]:
    for pid in (int(folder.name) for folder in Path("/proc").glob("[0-9]*")):
        # The program's name comes first, in brackets, and may hold anything.
        if fields := read(pid, "stat").rpartition(")")[2].split():
            yield Process(pid, parent=int(fields[1]), group=int(fields[2]),
                          page_faults=sum(map(int, fields[7:11])))


def group(leader: int) -> list[Process]:
    return [process for process in processes() if process.group == leader]


def command(pid: int) -> list[str]:
    return read(pid, "cmdline").split("\0")[:-1]


def memory_kib(pid: int, field: str) -> int:
    """VmRSS is its resident memory now, and VmHWM the most so far."""
    found = re.search(rf"{field}:\s*(\d+)", read(pid, "status"))
    return int(found[1]) if found else 0


def libraries(pid: int) -> set[str]:
    return set(re.findall(r"/([^/\n]+\.so(?:\.\d+)*)$", read(pid, "maps"), re.MULTILINE))


def descriptors(pid: int) -> int:
    return len(list(Path(f"/proc/{pid}/fd").iterdir()))


def starts_since_boot() -> int:
    """Of processes and threads, on the whole machine."""
    return int(re.findall(r"^processes (\d+)", Path("/proc/stat").read_text(), re.MULTILINE)[0])
