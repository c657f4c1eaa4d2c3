"""Draws curves with gnuplot."""
import signal
import subprocess
from collections.abc import Mapping, Sequence
from itertools import cycle
from pathlib import Path

from nimbench.outside.tools import has_tool, replace_file, say
from nimbench.play import FLOOR, NIMBOT

Curves = Mapping[str, Sequence[Sequence[float]]]  # each point is x and y
Script = str | None  # for gnuplot; None if there is nothing to draw

COMMON = """\
set encoding utf8
set terminal pngcairo size 960,540 font "sans,11" noenhanced
set logscale y
set grid
set key left reverse Left
"""
OWN_COLOURS = {FLOOR: "#bbbbbb", NIMBOT: "#0072b2"}
COLOURS = ["#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"]
LONGEST_NAME = 60


def quoted(text: str) -> str:
    """Returns a string literal all in octal, since gnuplot gives meanings to quotes and more."""
    return '"' + "".join(f"\\{byte:03o}" for byte in text.encode()) + '"'


def script(setup: str, curves: Curves, marker: str = "", shaded: bool = False) -> Script:
    """Returns a script that draws the curves, or None if all are empty.

    If shaded, each point has a third number, up to which the shade reaches.
    """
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


def render(text: str) -> bytes:
    # Without the user's ~/.gnuplot, which may send the picture elsewhere.
    done = subprocess.run(["gnuplot", "--default-settings"], input=text.encode(),
                          capture_output=True)
    if done.returncode != 0:
        cause = (signal.strsignal(-done.returncode) if done.returncode < 0
                 else done.stderr.decode(errors="replace").strip()[-200:])
        raise OSError(f"gnuplot failed: {cause}")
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
