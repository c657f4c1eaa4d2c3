"""The bots that the suite has beside nimbot and the floor."""
import shlex

from nimbench.outside.timer import Bots
from nimbench.outside.tools import Dirs, has_tool, run
from nimbench.suite import ROOT

NO_LIBC = "floor, no libc"
STATIC_NIMBOTS = ("nimbot, static glibc", "nimbot, static musl")


def static_builds(dirs: Dirs) -> Bots:
    return {STATIC_NIMBOTS[0]: dirs.tool("nimbot-glibc"),
            STATIC_NIMBOTS[1]: str(dirs.tools.parent / "nimbot-static"),
            NO_LIBC: dirs.tool("floor-bare")}


def peers(dirs: Dirs) -> Bots:
    bots = {"C++": dirs.tool("textbook")}
    for label, name in ("CPython", "python3"), ("PyPy", "pypy3"):
        if has_tool(name, f"{label} rows"):
            # The interpreter itself, where the name on PATH may be a version manager's shim.
            interpreter = run([name, "-c", "import sys; print(sys.executable)"]).strip()
            bots[label] = shlex.join([interpreter, str(ROOT / "bench/peers/textbook.py")])
    return bots
