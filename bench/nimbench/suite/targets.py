"""A bound on a figure, and whether the figure keeps it."""
from collections.abc import Sequence
from dataclasses import dataclass

from nimbench.outcome import Outcome, combined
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
    def verdict(self) -> Outcome:
        """It is inconclusive if its interval straddles the bound, or if it was not measured."""
        if self.measured is None:
            return Outcome.INCONCLUSIVE
        kept = [end <= self.bound if self.sign == "≤" else end >= self.bound
                for end in (self.measured.low, self.measured.high)]
        return Outcome.PASSES if all(kept) else Outcome.INCONCLUSIVE if any(kept) else Outcome.FAILS

    @property
    def is_missed(self) -> bool:
        """Whether a check exits with 1 for it. Noise that only straddles the bound does not."""
        return self.measured is None or self.verdict == Outcome.FAILS


def targets_table(targets: Sequence[Target]) -> str:
    def measured(target: Target) -> str:
        if target.measured is None:
            return "not measured"
        value = round(target.measured.value, 3)
        return times(target.measured) if target.unit == "×" else f"{value:,}{target.unit}"

    table = render([["Target", "Bound", "Measured", "Verdict"]] + [
        [target.name, f"{target.sign} {target.bound:,}{target.unit}", measured(target),
         target.verdict.value] for target in targets])
    return f"{table}\n\n{intervals()}"


def targets_in_words(targets: Sequence[Target]) -> str:
    """Returns the outcome of all the targets, with the name of each that does not pass."""
    unsure = [target for target in targets if target.verdict == Outcome.INCONCLUSIVE]
    groups = {
        "Missed": [target for target in targets if target.verdict == Outcome.FAILS],
        "Not measured": [target for target in unsure if target.measured is None],
        "The interval straddles the bound": [target for target in unsure if target.measured]}
    opening = {Outcome.PASSES: f"The check of all {len(targets)} targets passes.",
               Outcome.FAILS: "The check of the targets fails.",
               Outcome.INCONCLUSIVE: "The check of the targets is inconclusive."}
    named = [f"{heading}: {'; '.join(target.name for target in group)}."
             for heading, group in groups.items() if group]
    return " ".join([opening[combined(target.verdict for target in targets)], *named])
