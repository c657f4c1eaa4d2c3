"""Whether a bot's start-up matters, what its author could change, and what that would gain."""
import os
import shlex
from collections.abc import Iterator
from dataclasses import dataclass

from nimbench.startup.imports import Place, Saving
from nimbench.startup.measure import Profile
from nimbench.startup.phases import UNSEPARATED
from nimbench.table import duration
from nimbench.timer import HANDSHAKE_NS
from nimbench.tools import printable

MOST_FINDINGS = 3
# A smaller gain is not worth a change: in time, or as a share of the start-up.
LEAST_GAIN_NS, LEAST_SHARE = 250_000, 0.05
# There is only one first start, so it must exceed the others by more than chance would make it.
LEAST_COLD_NS, LEAST_COLD_SHARE = 50_000_000, 0.5
SMALL_NS = HANDSHAKE_NS / 10  # a start that is safe on a judge ten times as slow
CPP_RUNTIME = {"libstdc++", "libgcc_s", "libm"}


@dataclass(frozen=True)
class Finding:
    kind: str
    cost_ns: float
    charged: bool  # to the game's clock
    advice: str


@dataclass(frozen=True)
class Review:
    summary: str | None  # None if it never said OK
    caveat: str | None  # what the phases could not separate
    findings: list[Finding]


def total_ns(own: Profile) -> float:
    return own.spawn_to_ok_ns.value if own.spawn_to_ok_ns else 0


def least_gain_ns(own: Profile) -> float:
    return max(LEAST_GAIN_NS, LEAST_SHARE * total_ns(own))


def cold_start_ns(own: Profile) -> float | None:
    """The first start, if it was far slower than the others, and not from a wait for the CPU."""
    own_ns = (own.first_start_ns or 0) - own.first_start_waited_ns
    least_ns = total_ns(own) + max(LEAST_COLD_NS, LEAST_COLD_SHARE * total_ns(own))
    return own.first_start_ns if own_ns >= least_ns else None


def where(place: Place) -> str:
    return f"{min(place.file, os.path.relpath(place.file), key=len)}:{place.line}"


def import_finding(saving: Saving) -> Finding:
    modules = ", ".join(f"{name} ({where(place)})" for name, place in saving.places.items())
    change = ("the top-level code of that module takes this long: do less there" if saving.is_own
              else "drop it, or use a lighter module")
    return Finding("import", saving.ns, False, printable(f"import {modules}: {change}."))


def compiled_findings(own: Profile, floor: Profile) -> Iterator[Finding]:
    loading_ns = own.phases_ns.get("loader", 0) - floor.phases_ns.get("loader", 0)
    extra = [name for name in own.libraries if name not in floor.libraries]
    stems = {name.partition(".")[0] for name in extra}
    if "libstdc++" in stems and stems <= CPP_RUNTIME:
        yield Finding("libstdc++", loading_ns, False,
                      "libstdc++ is loaded, for iostreams, strings or containers: with <cstdio> "
                      "and plain arrays alone, it is not.")
    elif extra:
        yield Finding("libraries", loading_ns, False,
                      f"loading {', '.join(extra)}: do without, or link statically.")
    yield Finding("initialisers", own.phases_ns.get("initialisers", 0), False,
                  "static initialisers run before main, as when a global table is filled: make it "
                  "constexpr, or smaller.")


def before_ok(own: Profile, floor: Profile) -> Iterator[Finding]:
    if cold_ns := cold_start_ns(own):
        yield Finding("first start", cold_ns - total_ns(own), False,
                      f"the first start took {duration(cold_ns)}, and a judge's start is a first "
                      "one. The cause could not be separated. It may be files read from disk, or a "
                      "cache that a judge will not keep, such as __pycache__. Delete any cache and "
                      "profile again: if this recurs, do less of the work that it saves.")
    yield from map(import_finding, own.causes.savings)
    # An interpreter's libraries and initialisers are not the author's to change.
    if not own.causes.interpreter:
        yield from compiled_findings(own, floor)
    yield Finding("wrapper", own.phases_ns.get("wrapper", 0), False,
                  "a script or shim runs before the bot does: name the program itself. It is "
                  f"`{printable(shlex.join(own.causes.program))}`.")
    # This is where the first turn's work belongs, so it is a fault only on the way to the limit.
    if own.phases_ns.get("main", 0) > SMALL_NS:
        yield Finding("main", own.phases_ns["main"], False,
                      "main works long before OK, and a slower judge could run out of patience: "
                      "do less there. Its parts could not be separated.")


def findings(own: Profile, floor: Profile) -> list[Finding]:
    """What is charged comes first, and then the largest."""
    found = [finding for finding in before_ok(own, floor) if finding.cost_ns >= least_gain_ns(own)]
    found.sort(key=lambda finding: -finding.cost_ns)
    # The turns of a bot that always thinks differ by more, so its first must be twice the next.
    extra_ns = own.first_turn_extra_ns or 0
    if extra_ns >= max(LEAST_GAIN_NS, own.next_turn_ns or 0):
        found.insert(0, Finding("first turn", extra_ns, True,
                                "work is left until the first turn, which is charged: do it before "
                                "OK, where it is free."))
    return found[:MOST_FINDINGS]


def caveat(own: Profile) -> str | None:
    if UNSEPARATED in own.phases_ns:
        cause = (f"it failed under the instruments: {own.causes.marked_error}"
                 if own.causes.marked_error else "the preloaded library left no marks in it")
        return f"The phases after exec cannot be separated, since {cause}."
    if "loader" in own.phases_ns and own.processes != 1:
        return "The programs that it starts cannot be separated from its main."
    if "loader" in own.phases_ns and own.causes.interpreter:
        return (f"The start-up of {printable(own.causes.interpreter)} and any imports cannot be "
                "separated from main.")
    unnamed_ns = own.phases_ns.get("imports", 0) - sum(own.imports_ns.values())
    if unnamed_ns >= least_gain_ns(own):
        return (f"Imports of {duration(unnamed_ns)} cannot be separated by the bot's lines, since "
                "a library or the interpreter asks for them.")
    return None


def summary(own: Profile, found: list[Finding]) -> str:
    cold_ns = cold_start_ns(own)
    judged_ns = cold_ns or total_ns(own)
    share = (f"{'Its first start took' if cold_ns else 'It starts in'} {duration(judged_ns)}, "
             f"{judged_ns / HANDSHAKE_NS:.2%} of the {HANDSHAKE_NS / 1e6:,.0f} ms limit.")
    if judged_ns > SMALL_NS:
        return (f"{share} That time is free, but on a judge {HANDSHAKE_NS / judged_ns:.1f} times "
                "as slow it would lose the game.")
    if any(finding.charged for finding in found):
        return f"{share} That time is free and small, but the first turn is charged."
    if own.error:
        return f"{share} That time is free and small."
    return f"{share} That time is free and small, so nothing needs changing."


def review(own: Profile, floor: Profile) -> Review:
    if not own.spawn_to_ok_ns:
        return Review(None, None, [])
    found = findings(own, floor)
    return Review(summary(own, found), caveat(own), found)
