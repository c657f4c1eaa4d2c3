"""The latency distribution, drawn by gnuplot."""
from pathlib import Path

from nimbench.tools import Dirs, percentile, run

# The x axis is 1 / (1 - p), so that each further nine gets the same width.
SETUP = """\
set terminal pngcairo size 960,540 font "sans,11" noenhanced
set title "Time of a turn over real pipes, on one CPU (first turns apart)"
set xlabel "percentile"
set ylabel "microseconds"
set logscale xy
set xrange [1:10000]
set xtics ("0" 1, "50" 2, "90" 10, "99" 100, "99.9" 1000, "99.99" 10000)
set ytics (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10000)
set autoscale yfix
set offsets 0, 0, graph 0.05, graph 0.05
set grid
set key top left reverse Left
"""
STYLES = {"floor": "lc rgb '#bbbbbb' lw 7", "nimbot": "lc rgb '#0072b2' lw 2"}
COLOURS = ["#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]


def quoted(text: str) -> str:
    return "'" + " ".join(text.replace("'", "''").splitlines()) + "'"


def draw(dirs: Dirs, turns: dict[str, list[int]], picture: Path) -> None:
    """Each list is in ascending order. A curve ends where fewer than five turns lie beyond it."""
    curves, data = [], []
    for index, (name, ordered) in enumerate(turns.items()):
        style = STYLES.get(name, f"lc rgb '{COLOURS[(index - len(STYLES)) % len(COLOURS)]}' lw 2")
        curves.append(f"'-' with lines {style} title {quoted(name)}")
        for x in (10 ** (step / 50) for step in range(1, 201)):
            if x <= max(len(ordered) / 5, 2):
                data.append(f"{x} {percentile(ordered, 100 - 100 / x) / 1000}")
        data.append("e")
    script = dirs.scratch / "chart.gnuplot"
    script.write_text("\n".join([SETUP, f"set output {quoted(str(picture))}",
                                 "plot " + ", ".join(curves), *data, ""]))
    run(["gnuplot", str(script)])
