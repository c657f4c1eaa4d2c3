"""The plays of a bot's start-up, and how its many starts become one profile."""
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median

from nimbench import stats
from nimbench.outside.imports import Import
from nimbench.outside.instruments import Footprint, Start
from nimbench.play import HANDSHAKE_NS, Play
from nimbench.text import duration

UNSEPARATED = "unseparated"
LEAST_IMPORT_NS = 50_000  # a faster one is not listed
INTERPRETERS = re.compile(r"(python|pypy|node|java|dotnet|mono|ruby|perl|php|lua|(ba|da)?sh)[\d.]*")


@dataclass(frozen=True)
class Plays:
    """The samples of one bot. A forfeit ends its list, and may leave the later lists empty."""
    first: Play  # the very first start, with one turn
    footprint: Footprint = Footprint()  # of that start
    starts: Sequence[Play] = ()
    instrumented: Sequence[Start] = ()  # starts in the same rounds, under the instruments
    game: Play | None = None  # a whole one on the judge's clock
    openings: Sequence[Play] = ()  # the first turns, on clocks that stand still
    whole_runs_ns: Sequence[float] = ()
    system_calls: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Profile:
    plays: Plays
    spawn_to_ok_ns: stats.Estimate | None = None  # None unless it always said OK
    ratio_to_floor: stats.Estimate | None = None
    phases_ns: Mapping[str, float] = field(default_factory=dict)
    imports_ns: Mapping[Import, float] = field(default_factory=dict)  # the slowest first
    command: Sequence[str] = ()  # that any wrapper leads to

    @property
    def total_ns(self) -> float:
        return self.spawn_to_ok_ns.value if self.spawn_to_ok_ns else 0

    @property
    def finished_openings(self) -> list[Play]:
        return [play for play in self.plays.openings if not play.forfeit]

    @property
    def slowest_start_ns(self) -> int:
        return max(play.startup_ns for play in [self.plays.first, *self.plays.starts])

    @property
    def is_too_slow(self) -> bool:
        """Whether any start without instruments said OK only after the judge's limit."""
        return self.slowest_start_ns >= HANDSHAKE_NS

    @property
    def passes(self) -> bool:
        return self.spawn_to_ok_ns is not None and not self.is_too_slow

    @property
    def error(self) -> str | None:
        """Why it did not say OK in time, or what it did wrong after that."""
        plays = [*self.plays.starts, self.plays.game, self.plays.first, *self.plays.openings]
        forfeits = [play for play in plays if play and play.forfeit]
        if self.is_too_slow and self.plays.first.startup_ns < HANDSHAKE_NS:
            return f"a later start is too slow, and took {duration(self.slowest_start_ns)}"
        # A time-out that the referee examined tells more than the others.
        return max(forfeits, key=lambda play: play.was_examined).forfeit if forfeits else None

    @property
    def interpreter(self) -> str | None:
        """The name of the program that says OK, if it is an interpreter."""
        name = os.path.basename(self.command[0]) if len(self.command) > 1 else ""
        return name if INTERPRETERS.fullmatch(name) else None


def median_phases(instrumented: Sequence[Start], total_ns: float, exec_ns: float,
                  instruments_ns: float) -> dict[str, float]:
    """Returns the median of each phase, scaled to a total that was taken without instruments.

    No mark can be set inside the kernel, so `exec_ns` is the whole start-up of a program that
    does nothing. `instruments_ns` is what the instruments add to the floor's.
    """
    if not instrumented[-1].phases:
        exec_ns = min(exec_ns, total_ns)
        return {"exec": round(exec_ns), UNSEPARATED: round(total_ns - exec_ns)}
    phases = {name: median(start.phases.get(name, 0) for start in instrumented)
              for name in instrumented[-1].phases}
    if phases["wrapper"] == 0:
        del phases["wrapper"]
    if "interpreter" in phases:
        phases["interpreter"] = max(phases["interpreter"] - instruments_ns, 0)
    else:
        phases["loader"] = max(phases["loader"] - instruments_ns - exec_ns, 0)
        phases = {"exec": exec_ns} | phases
    return {name: round(ns * total_ns / sum(phases.values())) for name, ns in phases.items()}


def median_imports(instrumented: Sequence[Start], imports_ns: float) -> dict[Import, float]:
    """Returns the median time of each import, the slowest first, scaled to `imports_ns`."""
    medians = {module: median(start.imports.get(module, 0) for start in instrumented)
               for module in instrumented[-1].imports}
    scale = imports_ns / (sum(medians.values()) or 1)
    return {module: round(ns * scale) for module, ns in sorted(medians.items(), key=lambda x: -x[1])
            if module and ns * scale >= LEAST_IMPORT_NS}


def profile_of(plays: Plays, floor: Plays, exec_ns: float) -> Profile:
    ns, floor_ns = ([play.startup_ns for play in each.starts] for each in (plays, floor))
    if not (ns and all(ns) and floor_ns):
        return Profile(plays)
    instrumented_floor_ns = [start.play.startup_ns for start in floor.instrumented]
    instruments_ns = median(instrumented_floor_ns) - median(floor_ns)
    phases_ns = median_phases(plays.instrumented, median(ns), exec_ns, instruments_ns)
    return Profile(plays, stats.estimate(ns, median), stats.ratio(ns, floor_ns, median), phases_ns,
                   median_imports(plays.instrumented, phases_ns.get("imports", 0)),
                   plays.instrumented[-1].command)
