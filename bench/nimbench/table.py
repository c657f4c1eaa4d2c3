"""Tables that read well in a terminal, and paste into the manual as Markdown."""
import unicodedata
from collections.abc import Sequence

from nimbench.stats import Estimate

INTERVALS = "Brackets hold 95% intervals."


def columns(text: str) -> int:
    return sum(0 if unicodedata.combining(letter) else
               2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def render(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the heading."""
    rows = [[cell.replace("|", r"\|") for cell in row] for row in rows]
    widths = [max(map(columns, cells)) for cells in zip(*rows)]
    lines = ["".join(f"| {cell}{' ' * (width - columns(cell))} "
                     for cell, width in zip(row, widths)) + "|" for row in rows]
    lines.insert(1, "|" + "|".join("-" * (width + 2) for width in widths) + "|")
    return "\n".join(lines)


def duration(ns: float) -> str:
    """To three digits."""
    for unit, size in (("ns", 1), ("µs", 1e3), ("ms", 1e6)):
        if abs(ns) < 999.5 * size:
            return f"{ns / size:#.3g}".rstrip(".") + " " + unit
    return f"{ns / 1e9:.2f} s"


def durations(ns: Estimate) -> str:
    return f"{duration(ns.value)} [{duration(ns.low)}, {duration(ns.high)}]"


def times(ratio: Estimate) -> str:
    places = sum(ratio.value < limit for limit in (2, 10, 100))
    interval = f" [{ratio.low:.{places}f}, {ratio.high:.{places}f}]" * (ratio.low < ratio.high)
    return f"{ratio.value:.{places}f}×{interval}"
