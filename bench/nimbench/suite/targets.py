"""A bound on a figure, and whether the figure keeps it."""
from collections.abc import Sequence
from dataclasses import dataclass

from nimbench.stats import Estimate
from nimbench.text import intervals, render, times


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


def render_targets(targets: Sequence[Target]) -> str:
    def measured(target: Target) -> str:
        if target.measured is None:
            return ""
        value = round(target.measured.value, 3)
        return times(target.measured) if target.unit == "×" else f"{value:,}{target.unit}"

    table = render([["Target", "Bound", "Measured", "Met"]] + [
        [target.name, f"{target.sign} {target.bound:,}{target.unit}", measured(target),
         target.verdict] for target in targets])
    not_shown = [f"Not shown, as its interval straddles the bound: {target.name}."
                 for target in targets if target.verdict == "straddles"]
    return "\n".join([table, "", intervals(), *not_shown])
