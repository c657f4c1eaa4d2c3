"""What Linux says about running processes."""
import re
from contextlib import suppress
from pathlib import Path


def read(pid: int, name: str) -> str:
    """Returns the text of that file of the process in /proc, or nothing once it is gone."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/{name}").read_text(errors="replace")
    return ""


def stat(pid: int) -> list[str]:
    """Returns the fields of `stat` after the program's name, which may hold any character."""
    return read(pid, "stat").rpartition(")")[2].split()


def group(leader: int) -> list[int]:
    pids = (int(folder.name) for folder in Path("/proc").glob("[0-9]*"))
    return [pid for pid in pids if stat(pid)[2:3] == [str(leader)]]


def page_faults(pid: int) -> int:
    """Returns the page faults of the process, and of the children that it has waited for."""
    return sum(map(int, stat(pid)[7:11]))


def command(pid: int) -> list[str]:
    return read(pid, "cmdline").split("\0")[:-1]


def peak_kib(pid: int) -> int:
    found = re.search(r"VmHWM:\s*(\d+)", read(pid, "status"))
    return int(found[1]) if found else 0


def libraries(pid: int) -> set[str]:
    return set(re.findall(r"/([^/\n]+\.so(?:\.\d+)*)$", read(pid, "maps"), re.MULTILINE))
