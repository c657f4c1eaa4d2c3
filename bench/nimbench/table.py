"""Tables that read well in a terminal, and paste into the manual as Markdown."""
from collections.abc import Sequence
from dataclasses import dataclass
from operator import ge, le


def render(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the heading."""
    widths = [max(len(row[i]) for row in rows) for i in range(len(rows[0]))]
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows]
    lines.insert(1, "|" + "|".join("-" * (width + 2) for width in widths) + "|")
    return "\n".join(lines)


def duration(ns: float) -> str:
    """To three digits."""
    for unit, size in (("ns", 1), ("µs", 1e3), ("ms", 1e6)):
        if ns < 999.5 * size:
            return f"{ns / size:#.3g}".rstrip(".") + " " + unit
    return f"{ns / 1e9:.2f} s"


def times(ratio: float) -> str:
    return f"{ratio:.{2 if ratio < 10 else 1 if ratio < 100 else 0}f}×"


@dataclass(frozen=True)
class Target:
    name: str
    measured: float
    sign: str
    bound: float
    unit: str = "×"

    @property
    def met(self) -> bool:
        return bool({"≤": le, "≥": ge}[self.sign](self.measured, self.bound))


def render_targets(targets: Sequence[Target]) -> str:
    return render([["Target", "Bound", "Measured", "Met"]] + [
        [t.name, f"{t.sign} {t.bound:g}{t.unit}", f"{t.measured:.4g}{t.unit}",
         "yes" if t.met else "NO"] for t in targets])
