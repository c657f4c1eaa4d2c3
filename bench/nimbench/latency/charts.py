"""The three charts of latency, as scripts for gnuplot."""
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from nimbench import stats
from nimbench.latency.evidence import LOADS, Evidence
from nimbench.latency.overhead import Summary
from nimbench.outside.gnuplot import Script, script
from nimbench.play import GAME_NS, MS, Play

STONES_A_POINT = 5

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


def turns(played: Mapping[str, Sequence[Play]]) -> Script:
    def curve(plays: Sequence[Play]) -> list[tuple[float, float]]:
        """Returns the points of the percentile curve, up to where five turns lie beyond it."""
        turns_ns = sorted(ns for play in plays if not play.forfeit for ns in play.later_turns_ns)
        steps = [10 ** (step / 50) for step in range(1, 201)]
        return [(x, stats.percentile(turns_ns, 100 - 100 / x) / 1e3) for x in steps
                if turns_ns and x <= max(len(turns_ns) / 5, 2)]

    return script(LATENCY, {bot: curve(plays) for bot, plays in played.items()})


def load(summary: Summary) -> Script:
    curves = defaultdict(list)
    for name, busy in LOADS.items():
        for bot, figures in summary.get(name, {}).items():
            if not figures.forfeit:
                curves[bot].append((busy, figures.ns["most clock"] / MS))
    return script(LOAD, curves, marker="pt 7")


def stones(evidence: Mapping[str, Evidence]) -> Script:
    def curve(plays: Sequence[Play]) -> list[tuple[float, float, float]]:
        """Returns the mean and slowest turn by stones left. Each game counts once."""
        groups = defaultdict(list)
        for play in {play.game: play for play in plays if not play.game.busy}.values():
            for position, ns in zip(play.positions, play.turns_ns):
                groups[math.ceil(sum(position) / STONES_A_POINT) * STONES_A_POINT].append(ns / MS)
        return [(left, fmean(ms), max(ms)) for left, ms in sorted(groups.items())]

    return script(STONES, {bot: curve(found.plays) for bot, found in evidence.items()},
                  marker="pt 7 ps 0.6", shaded=True)
