"""The charts, drawn by gnuplot."""
import math
import subprocess
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path
from statistics import fmean

from nimbench.stats import percentile
from nimbench.timer import FLOOR, GAME_NS, NIMBOT
from nimbench.tools import has_tool, replace_file, say

Curves = Mapping[str, Sequence[Sequence[float]]]  # each point is x and y
Script = str | None  # for gnuplot; None if there is nothing to draw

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
STONES = """\
set title "Time of a turn: the line is the mean, and the shade reaches the slowest"
set xlabel "stones left"
set ylabel "milliseconds"
set xrange [0:102]
set yrange [*<0.005:2000]
set style fill transparent solid 0.15 noborder
set style data linespoints
"""
OWN_COLOURS = {FLOOR: "#bbbbbb", NIMBOT: "#0072b2"}
COLOURS = ["#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]
LONGEST_NAME = 60
STONES_A_POINT = 5


def quoted(text: str) -> str:
    """Every byte in octal, since gnuplot gives meanings to quotes, backquotes and more."""
    return '"' + "".join(f"\\{byte:03o}" for byte in text.encode()) + '"'


def script(setup: str, curves: Curves, marker: str = "", shaded: bool = False) -> Script:
    """If shaded, each point has a third number, up to which the shade reaches."""
    plots: list[str] = []
    data: list[str] = []
    colours = cycle(COLOURS)
    for name, points in curves.items():
        if not points:
            continue
        colour = f"lc rgb '{OWN_COLOURS.get(name) or next(colours)}'"
        title = name if len(name) <= LONGEST_NAME else "…" + name[-LONGEST_NAME:]
        block = f"$curve{len(data)}"
        data.append(f"{block} << END\n" + "".join(" ".join(map(str, point)) + "\n"
                                                  for point in points) + "END")
        if shaded:
            plots.append(f"{block} using 1:2:3 with filledcurves {colour} notitle")
        width = 7 if name == FLOOR else 2  # so that it shows behind nimbot
        plots.append(f"{block} using 1:2 {colour} lw {width} {marker} title {quoted(title)}")
    return "\n".join([COMMON, setup, *data, "plot " + ", ".join(plots), ""]) if plots else None


def latency(turns_ns: Mapping[str, Sequence[float]]) -> Script:
    """Each list is in ascending order. A curve ends where fewer than five turns lie beyond it."""
    steps = [10 ** (step / 50) for step in range(1, 201)]
    return script(LATENCY, {name: [(x, percentile(ordered, 100 - 100 / x) / 1e3) for x in steps
                                   if x <= max(len(ordered) / 5, 2)]
                            for name, ordered in turns_ns.items() if ordered})


def load(worst_ns: Curves) -> Script:
    return script(LOAD, {name: [(busy, ns / 1e6) for busy, ns in points]
                         for name, points in worst_ns.items()}, marker="pt 7")


def stones(turns: Mapping[str, Sequence[tuple[int, float]]]) -> Script:
    """Takes the stones left and the nanoseconds of each turn."""
    def curve(own: Sequence[tuple[int, float]]) -> list[tuple[float, float, float]]:
        groups = defaultdict(list)
        for left, ns in own:
            groups[math.ceil(left / STONES_A_POINT) * STONES_A_POINT].append(ns / 1e6)
        return [(left, fmean(ms), max(ms)) for left, ms in sorted(groups.items())]

    return script(STONES, {name: curve(own) for name, own in turns.items()}, marker="pt 7 ps 0.6",
                  shaded=True)


def render(text: str) -> bytes:
    # Without the user's ~/.gnuplot, which may send the picture elsewhere.
    done = subprocess.run(["gnuplot", "--default-settings"], input=text.encode(),
                          capture_output=True)
    if done.returncode != 0:
        raise OSError(f"gnuplot failed: {done.stderr.decode(errors='replace').strip()[-200:]}")
    return done.stdout


def draw(scripts: Mapping[Path, Script]) -> list[Path]:
    """Returns the pictures that were written. A note says why any other was not."""
    if not has_tool("gnuplot", "charts"):
        return []
    written = []
    for picture, text in scripts.items():
        try:
            if text:
                replace_file(picture, render(text))
                written.append(picture)
        except OSError as error:
            say(f"note: no {picture}: {error}")
    return written
