"""The Python end of tools/starts.c, which reads and draws starts as the arena does."""
import heapq
import subprocess

from nimbench.outside.tools import Dirs, say
from nimbench.play import Heaps, positions_below

# This bounds the memory. From both seats, it is already minutes of games for the fastest bot.
MOST_STARTS = 20_000


def read_starts(dirs: Dirs, option: str, value: str, seed: int) -> list[Heaps]:
    """Returns the starts that the option names, those with the largest game trees first."""
    # The file may be our stdin, or a descriptor that the shell opened for us.
    with subprocess.Popen([dirs.tool("starts"), option, value, str(seed)], stdout=subprocess.PIPE,
                          close_fds=False) as tool:
        assert tool.stdout
        read = (tuple(map(int, line.split())) for line in tool.stdout)
        starts = heapq.nlargest(MOST_STARTS, read, key=positions_below)
    if tool.returncode != 0:
        raise SystemExit(2)  # it has said why
    if len(starts) == MOST_STARTS:
        say(f"note: only the {MOST_STARTS:,} largest starts can be played")
    return starts
