"""Counts of instructions, by valgrind's callgrind."""
import re
from dataclasses import dataclass
from pathlib import Path

from nimbench.tools import Command


@dataclass(frozen=True)
class Dump:
    """What one process ran since its dump before. The last dump is at its exit."""
    instructions: int
    functions: frozenset[str]


def command(out_file: object, *options: str) -> Command:
    """What goes in front of a program. VALGRIND_OPTS and .valgrindrc do not reach it."""
    return ["valgrind", "--command-line-only=yes", "--tool=callgrind", "--combine-dumps=yes",
            "--compress-strings=no", f"--callgrind-out-file={out_file}", *options]


def read_dumps(out_file: Path) -> list[Dump]:
    return [Dump(sum(map(int, re.findall(r"^totals: (\d+)", part, re.MULTILINE))),
                 frozenset(re.findall(r"^fn=([^@'\n]+)", part, re.MULTILINE)))
            for part in out_file.read_text(errors="replace").split("\npart:")[1:]]
