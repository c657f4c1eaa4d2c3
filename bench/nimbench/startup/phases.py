"""Makes one typical start, split into phases, out of many starts under the instruments."""
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import median

from nimbench.startup.imports import Modules

UNSEPARATED = "unseparated"


@dataclass(frozen=True)
class Start:
    ns: float  # from spawn to OK
    # The rest is known only under the instruments.
    phases: dict[str, float] = field(default_factory=dict)  # in the order in which they happen
    modules: Modules = field(default_factory=dict)
    command: list[str] = field(default_factory=list)  # of the program that the wrapper leads to


def typical(marked: Sequence[Start], total_ns: float, exec_ns: float,
            instruments_ns: float) -> Start:
    """The medians of the marked starts, scaled to a total that was taken without instruments.

    No mark can be set inside the kernel, so `exec_ns` is the whole start-up of a program that
    does nothing. `instruments_ns` is what the instruments add to the floor's.
    """
    if not marked or not marked[-1].phases:
        exec_ns = min(exec_ns, total_ns)
        return Start(total_ns, {"exec": round(exec_ns), UNSEPARATED: round(total_ns - exec_ns)})
    last = marked[-1]
    phases = {name: median(start.phases.get(name, 0) for start in marked) for name in last.phases}
    if phases["wrapper"] == 0:
        del phases["wrapper"]
    if "interpreter" in phases:
        phases["interpreter"] = max(phases["interpreter"] - instruments_ns, 0)
    else:
        phases["loader"] = max(phases["loader"] - instruments_ns - exec_ns, 0)
        phases = {"exec": exec_ns} | phases
    scale = total_ns / sum(phases.values())

    def self_ns(name: str) -> float:
        return median(start.modules[name].self_ns for start in marked if name in start.modules)

    # A sum of medians falls short of the median of the sums, so these get a scale of their own.
    medians = {name: self_ns(name) for name in last.modules}
    imports_ns, sum_ns = phases.get("imports", 0) * scale, sum(medians.values())
    modules = {name: replace(module, self_ns=imports_ns * medians[name] / sum_ns)
               for name, module in last.modules.items()}
    return Start(total_ns, {name: round(ns * scale) for name, ns in phases.items()}, modules,
                 last.command)
