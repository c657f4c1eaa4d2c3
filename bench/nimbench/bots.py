"""The contenders, and their games over real pipes."""
import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field

from nimbench.tools import ROOT, Command, Dirs, run, say

Bots = dict[str, Command]


def resolve(dirs: Dirs, names: Sequence[str], taken: Bots) -> Bots:
    """A user's bots, as the arena takes them, under labels that are not taken."""
    return {f"{name} (yours)" if name in taken else name:
            json.loads(run([dirs.tool("resolve"), name])) for name in names}


def real_python(name: str) -> str | None:
    """The interpreter itself, where the name on PATH may be a version manager's shim."""
    return shutil.which(name) and run([name, "-c", "import sys; print(sys.executable)"]).strip()


def judged(dirs: Dirs) -> Bots:
    return {"floor": [dirs.tool("floor")], "nimbot": [str(dirs.build / "submit/nim/main")]}


def peers(dirs: Dirs) -> Bots:
    bots = {"C++": [dirs.tool("textbook")]}
    for label, name in (("CPython", "python3"), ("PyPy", "pypy3")):
        if interpreter := real_python(name):
            bots[label] = [interpreter, str(ROOT / "bench/peers/textbook.py")]
        else:
            say(f"note: {label} is skipped, since {name} is not installed")
    return bots


def static_builds(dirs: Dirs) -> Bots:
    return {
        "floor, static glibc": [dirs.tool("floor-glibc")],
        "nimbot, static glibc": [dirs.tool("nimbot-glibc")],
        "floor, static musl": [dirs.tool("floor-musl")],
        "nimbot, static musl": [str(dirs.build / "nimbot-static")],
        "floor, no libc": [dirs.tool("floor-bare")],
    }


@dataclass
class Samples:
    """In nanoseconds, each list in ascending order."""
    startups: list[int] = field(default_factory=list)
    clocks: list[int] = field(default_factory=list)
    first_turns: list[int] = field(default_factory=list)
    later_turns: list[int] = field(default_factory=list)
    forfeit: str | None = None


def play(dirs: Dirs, bots: Bots, heaps: str, rounds: int) -> dict[str, Samples]:
    """All of them, interleaved game by game. One that forfeits plays no more."""
    results = [Samples() for _ in bots]
    output = run([dirs.tool("pipes"), str(rounds), heaps, *map(json.dumps, bots.values())])
    for index, startup, clock, forfeit, turns in map(json.loads, output.splitlines()):
        samples = results[index]
        samples.startups += [startup] if startup else []
        samples.clocks.append(clock)
        samples.first_turns += turns[:1]
        samples.later_turns += turns[1:]
        samples.forfeit = forfeit
    for samples in results:
        for times in samples.startups, samples.clocks, samples.first_turns, samples.later_turns:
            times.sort()
    return dict(zip(bots, results))
