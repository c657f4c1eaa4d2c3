"""Tables that read well in a terminal, and paste into the manual as Markdown."""
import textwrap
import unicodedata
from collections.abc import Sequence

from nimbench.stats import Estimate

TEXT_COLUMNS = 100


def intervals(rough: bool = False) -> str:
    return ("Brackets hold rough intervals: --quick takes too few rounds to trust them." if rough
            else "Brackets hold 95% intervals.")


def paragraph(text: str, indent: int = 0) -> str:
    """If it is indented, its later lines are indented twice as far."""
    return textwrap.fill(text, TEXT_COLUMNS, initial_indent=" " * indent,
                         subsequent_indent="  " * indent, break_on_hyphens=False)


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
    places = 3 if ratio.value < 2 else 2 if ratio.value < 10 else 1 if ratio.value < 100 else 0
    value, low, high = (f"{each:.{places}f}" for each in (ratio.value, ratio.low, ratio.high))
    return f"{value}× [{low}, {high}]" if ratio.low < ratio.high else f"{value}×"
