"""Text for reports. Tables read well in a terminal, and paste into the manual as Markdown."""
import json
import os
import re
import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict

from nimbench.stats import Estimate

NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"  # keeps a time on one line with its unit
TEXT_COLUMNS = 80


def printable(text: str) -> str:
    """Returns a user's text on one line, with escapes for controls and bytes that are not UTF-8."""
    text = os.fsencode(text).decode(errors="backslashreplace")
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def to_json(value: object) -> str:
    return json.dumps(value, indent=1, default=asdict)


def intervals(rough: bool = False, confidence: float = 0.95) -> str:
    """Returns the sentence that explains the brackets in a table."""
    return ("Brackets hold rough intervals: --quick takes too few samples to trust them." if rough
            else f"Brackets hold {100 * confidence:g}% confidence intervals.")


def paragraph(text: str, indent: int = 0) -> str:
    """Returns the text wrapped. If it is indented, its later lines are indented twice as far."""
    units_joined = re.sub(r"(?<=\d) (?=[nµm]?s\b)", NO_BREAK_SPACE, text)
    wrapped = textwrap.fill(units_joined, TEXT_COLUMNS, initial_indent=" " * indent,
                            subsequent_indent="  " * indent, break_on_hyphens=False,
                            break_long_words=False)
    return wrapped.replace(NO_BREAK_SPACE, " ")


def columns(text: str) -> int:
    return sum(0 if unicodedata.combining(letter) else
               2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def render(rows: Sequence[Sequence[str]]) -> str:
    """Returns a Markdown table with aligned columns. The first row is the heading."""
    rows = [[cell.replace("|", r"\|") for cell in row] for row in rows]
    widths = [max(map(columns, cells)) for cells in zip(*rows)]
    lines = ["".join(f"| {cell}{' ' * (width - columns(cell))} "
                     for cell, width in zip(row, widths)) + "|" for row in rows]
    lines.insert(1, "|" + "|".join("-" * (width + 2) for width in widths) + "|")
    return "\n".join(lines)


def duration(ns: float) -> str:
    """Returns the time to three significant digits, with its unit."""
    for unit, size in (("ns", 1), ("µs", 1e3), ("ms", 1e6)):
        if abs(ns) < 999.5 * size:
            return f"{ns / size:#.3g}".rstrip(".") + " " + unit
    return f"{ns / 1e9:.2f} s"


def duration_or_dash(ns: float | None) -> str:
    """Returns the duration for a table, or a dash if nothing was measured."""
    return duration(ns) if ns else "-"


def rough_duration(seconds: float) -> str:
    """Returns a time to wait, such as "about 40 s" or "about 3 min"."""
    return f"about {max(seconds, 1):.0f} s" if seconds < 100 else f"about {seconds / 60:.0f} min"


def games_in_words(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"


def share(fraction: float) -> str:
    return f"{fraction:.2%}" if fraction < 0.1 else f"{fraction:.0%}"


def times(ratio: Estimate, sign: str = "×") -> str:
    places = 3 if ratio.high < 2 else 2 if ratio.high < 10 else 1 if ratio.high < 100 else 0
    value, low, high = (f"{each:.{places}f}" for each in (ratio.value, ratio.low, ratio.high))
    return f"{value}{sign} [{low}, {high}]" if ratio.low < ratio.high else f"{value}{sign}"
