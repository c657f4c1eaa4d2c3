"""The charts, drawn by gnuplot."""
import subprocess
from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path

from nimbench.stats import percentile
from nimbench.timer import FLOOR, GAME_NS, NIMBOT
from nimbench.tools import has_tool, say

Curves = Mapping[str, Sequence[tuple[float, float]]]

COMMON = """\
set encoding utf8
set terminal pngcairo size 960,540 font "sans,11" noenhanced
set logscale y
set grid
set key left reverse Left
"""
# The x axis is 1 / (1 - p), so that each further nine gets the same width.
LATENCY = """\
set title "Time of a turn over real pipes, on one CPU (first turns apart)"
set xlabel "percentile"
set ylabel "microseconds"
set logscale x
set xrange [1:10000]
set xtics ("0" 1, "50" 2, "90" 10, "99" 100, "99.9" 1000, "99.99" 10000)
set ytics (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10000, 100000)
set autoscale yfix
set offsets 0, 0, graph 0.05, graph 0.05
set style data lines
"""
LOAD = f"""\
set title "Clock used in the worst game, as other processes compete for the CPU"
set xlabel "busy processes on the CPU of the bot and the judge"
set ylabel "milliseconds"
limit = {GAME_NS / 1e6}
set yrange [*:2 * limit]
set autoscale xfix
set offsets 0.3, 0.3, 0, 0
set xtics 1
set arrow from graph 0, first limit to graph 1, first limit nohead lw 2 dt 2 lc rgb "#c00000"
set label "the whole clock" at graph 0.98, first 1.3 * limit right tc rgb "#c00000"
set key at graph 0.02, first 0.8 * limit
set style data linespoints
"""
STYLES = {FLOOR: "lc rgb '#bbbbbb' lw 7", NIMBOT: "lc rgb '#0072b2' lw 2"}
COLOURS = ["#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]
LONGEST_NAME = 60


def quoted(text: str) -> str:
    """Every byte in octal, since gnuplot gives meanings to quotes, backquotes and more."""
    return '"' + "".join(f"\\{byte:03o}" for byte in text.encode()) + '"'


def draw(setup: str, curves: Curves, picture: Path, marker: str = "") -> bool:
    """Whether the picture was written. If not, a note says why."""
    if not has_tool("gnuplot", "chart"):
        return False
    plots, data, colours = [], [], cycle(COLOURS)
    for name, points in curves.items():
        style = STYLES.get(name) or f"lc rgb '{next(colours)}' lw 2"
        title = name if len(name) <= LONGEST_NAME else "…" + name[-LONGEST_NAME:]
        plots.append(f"'-' {style} {marker} title {quoted(title)}")
        data += [*(f"{x} {y}" for x, y in points), "e"]
    script = "\n".join([COMMON, setup, "plot " + ", ".join(plots), *data, ""])
    done = subprocess.run(["gnuplot"], input=script.encode(), capture_output=True)
    try:
        if done.returncode != 0:
            raise OSError(f"gnuplot failed: {done.stderr.decode(errors='replace').strip()[-200:]}")
        picture.write_bytes(done.stdout)
    except OSError as error:
        say(f"note: no chart: {error}")
        return False
    return True


def draw_latency(turns_ns: Mapping[str, Sequence[float]], picture: Path) -> bool:
    """Each list is in ascending order. A curve ends where fewer than five turns lie beyond it."""
    steps = [10 ** (step / 50) for step in range(1, 201)]
    return draw(LATENCY, {name: [(x, percentile(ordered, 100 - 100 / x) / 1e3) for x in steps
                                 if x <= max(len(ordered) / 5, 2)]
                          for name, ordered in turns_ns.items() if ordered}, picture)


def draw_load(worst_ns: Curves, picture: Path) -> bool:
    return draw(LOAD, {name: [(busy, ns / 1e6) for busy, ns in points]
                       for name, points in worst_ns.items() if points}, picture, marker="pt 7")
