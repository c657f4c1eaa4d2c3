"""A bound on a figure, and whether the figure keeps it."""
from collections.abc import Sequence
from dataclasses import dataclass

from nimbench.stats import Estimate
from nimbench.table import intervals, render, times

# results.json keeps the names that it was released with, since programs find a target by them.
NAMES_IN_JSON = {
    "most clock in any unloaded game": "most clock in any game",
    "median turn ÷ floor, one CPU": "turn p50, to the floor",
    "99th percentile ÷ floor, one CPU": "turn p99, to the floor",
    "median first turn ÷ floor, one CPU": "first turn p50, to the floor",
    "spawn to OK ÷ floor": "spawn to OK, to the floor compiled alike",
    "spawn to OK, fastest static build ÷ no libc": "spawn to OK, fastest static build to no libc",
    "choosing a move, speed over the textbook loop": "choosing a move, speed to the textbook loop",
    "whole turn, speed over the iostream peer": "whole turn, speed to the iostream peer",
}


@dataclass(frozen=True)
class Target:
    name: str
    measured: Estimate | None  # None if a tool for it is missing
    sign: str
    bound: float
    unit: str = "×"

    @property
    def verdict(self) -> str:
        """It is missed only when its whole interval lies past the bound."""
        if self.measured is None:
            return "not measured"
        kept = [end <= self.bound if self.sign == "≤" else end >= self.bound
                for end in (self.measured.low, self.measured.high)]
        return "yes" if all(kept) else "straddles" if any(kept) else "NO"

    @property
    def met(self) -> bool:
        return self.verdict in ("yes", "straddles")

    def fields(self) -> dict[str, object]:
        own = self.measured
        return {"name": NAMES_IN_JSON.get(self.name, self.name), "measured": own and own.value,
                "sign": self.sign, "bound": self.bound, "unit": self.unit, "met": self.met,
                "verdict": self.verdict, "interval": own and [own.low, own.high]}


def render_targets(targets: Sequence[Target]) -> str:
    def measured(target: Target) -> str:
        if target.measured is None:
            return ""
        value = round(target.measured.value, 3)
        return times(target.measured) if target.unit == "×" else f"{value:,}{target.unit}"

    return render([["Target", "Bound", "Measured", "Met"]] + [
        [target.name, f"{target.sign} {target.bound:,}{target.unit}", measured(target),
         target.verdict] for target in targets]) + f"\n\n{intervals()}"
