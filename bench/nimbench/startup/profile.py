"""What is known of a bot's start-up, and how its starts under the instruments become one."""
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median

from nimbench.startup.imports import Import
from nimbench.stats import Estimate

UNSEPARATED = "unseparated"
LEAST_IMPORT_NS = 50_000  # a faster one is not listed


@dataclass(frozen=True)
class Start:
    ns: float  # from spawn to OK
    # The rest is known only under the instruments.
    phases: dict[str, float] = field(default_factory=dict)  # in the order in which they happen
    imports: Mapping[Import | None, float] = field(default_factory=dict)
    command: list[str] = field(default_factory=list)  # of the program that the wrapper leads to


@dataclass(frozen=True)
class Causes:
    """What is known of the reasons for a bot's phases."""
    program: Sequence[str] = ()  # the command that any wrapper leads to
    interpreter: str | None = None  # that program's name, if it only runs the bot's code
    imports: Mapping[Import, float] = field(default_factory=dict)  # the slowest first
    marked_error: str | None = None  # why it never said OK under the instruments


@dataclass
class Profile:
    """Programs read these names, but for the causes, so none may change."""
    name: str
    error: str | None = None  # why it never said OK, or what it did wrong after that
    first_start_ns: float | None = None
    first_start_waited_ns: int = 0  # the part of it in which others had the CPU
    spawn_to_ok_ns: Estimate | None = None  # of the later starts
    ratio_to_floor: Estimate | None = None
    share_of_limit: float | None = None
    very_first_turn_ns: float | None = None  # of the first start's game
    first_turn_ns: float | None = None  # of the later games
    fastest_first_turn_ns: float | None = None
    slowest_first_turn_ns: float | None = None
    next_turn_ns: float | None = None
    later_turn_ns: float | None = None
    whole_run_ns: float | None = None
    phases_ns: dict[str, float] = field(default_factory=dict)
    imports_ns: dict[str, float] = field(default_factory=dict)
    libraries: list[str] = field(default_factory=list)
    processes: int | None = None
    page_faults: int | None = None
    peak_kib: int | None = None
    system_calls: dict[str, int] = field(default_factory=dict)
    causes: Causes = Causes()


def typical_phases(marked: Sequence[Start], total_ns: float, exec_ns: float,
                   instruments_ns: float) -> dict[str, float]:
    """The medians of the marked starts, scaled to a total that was taken without instruments.

    No mark can be set inside the kernel, so `exec_ns` is the whole start-up of a program that
    does nothing. `instruments_ns` is what the instruments add to the floor's.
    """
    if not marked or not marked[-1].phases:
        exec_ns = min(exec_ns, total_ns)
        return {"exec": round(exec_ns), UNSEPARATED: round(total_ns - exec_ns)}
    phases = {name: median(start.phases.get(name, 0) for start in marked)
              for name in marked[-1].phases}
    if phases["wrapper"] == 0:
        del phases["wrapper"]
    if "interpreter" in phases:
        phases["interpreter"] = max(phases["interpreter"] - instruments_ns, 0)
    else:
        phases["loader"] = max(phases["loader"] - instruments_ns - exec_ns, 0)
        phases = {"exec": exec_ns} | phases
    return {name: round(ns * total_ns / sum(phases.values())) for name, ns in phases.items()}


def typical_imports(marked: Sequence[Start], imports_ns: float) -> dict[Import, float]:
    """Their medians, scaled to the phase, since a sum of medians falls short of its median."""
    medians = {own: median(start.imports.get(own, 0) for start in marked)
               for own in (marked[-1].imports if marked else ())}
    scale = imports_ns / (sum(medians.values()) or 1)
    return {own: round(ns * scale) for own, ns in sorted(medians.items(), key=lambda item: -item[1])
            if own and ns * scale >= LEAST_IMPORT_NS}
