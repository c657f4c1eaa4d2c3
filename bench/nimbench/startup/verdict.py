"""Whether a bot's start-up matters, and what its time goes on."""
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from statistics import median

from nimbench.play import HANDSHAKE_NS, MAX_STONES, Play
from nimbench.startup.profile import UNSEPARATED, Profile
from nimbench.text import duration, printable

# These choose what the report says, and never its exit status. Each is a choice: a lower bound
# reports more costs that are only noise, and a higher one hides more that are real.
MOST_FINDINGS = 3
# A smaller cost is not reported. A start varies by about this much, in time or as a share.
LEAST_COST_NS, LEAST_SHARE = 250_000, 0.05
# The very first start and turn are single samples, so they must exceed the rest by more than an
# ordinary stall of the machine.
LEAST_COLD_NS = 50_000_000
SMALL_NS = HANDSHAKE_NS / 10  # a start that is safe on a judge ten times as slow
LAST_TURNS = 3  # the earlier turns of an opening are compared with so many at its end
BUSY_SHARE = 0.2  # from this much interference in the starts, the report says so
CPP_RUNTIME = {"libstdc++", "libgcc_s", "libm"}
COLD_CAUSE = ("It may be a busy machine, files read from disk, or a cache that a judge will not "
              "keep, such as __pycache__.")
# What to do about each kind of finding, where it matters.
REMEDIES = {
    "first start": "Delete any cache and profile again. If this recurs, do less of that work.",
    "import": "Do without it, or with less of it.",
    "libraries": "Do without them, or link statically.",
    "initialisers": "Make such a table constexpr, or smaller.",
    "wrapper": "Skip it, but keep any folder, PATH and other variables that it sets.",
    "main": "Do less there.",
    "first game": "Delete any cache and profile again. If this recurs, do that work before OK.",
    "first turn": "If that is set-up, do it before OK, where it is free.",
}


@dataclass(frozen=True)
class Finding:
    kind: str
    cost_ns: float
    advice: str
    charged: bool = False  # to the game's clock


@dataclass(frozen=True)
class Verdict:
    summary: str | None  # None if it never said OK
    caveat: str | None  # what the phases could not separate
    findings: list[Finding]
    machine_busy: bool = False


def least_cost_ns(profile: Profile) -> float:
    return max(LEAST_COST_NS, LEAST_SHARE * profile.total_ns)


def is_far_slower(ns: float, usual_ns: float, least_ns: float) -> bool:
    """Returns whether a time is over the usual one by at least a half, and by `least_ns`."""
    return ns - usual_ns >= max(least_ns, usual_ns / 2)


def cold_start_ns(profile: Profile) -> float | None:
    """Returns the very first start's time if it is an outlier, interference aside; else None."""
    first = profile.plays.first
    running_ns = first.startup_ns - first.startup_interference_ns
    return first.startup_ns if is_far_slower(running_ns, profile.total_ns, LEAST_COLD_NS) else None


def before_ok(profile: Profile, floor: Profile) -> Iterator[Finding]:
    """Yields each cost before OK that the bot's author could change, however small."""
    phases_ns = profile.phases_ns
    if cold_ns := cold_start_ns(profile):
        yield Finding("first start", cold_ns - profile.total_ns,
                      f"the first start took {duration(cold_ns)}, and a judge's start is a first "
                      f"one. {COLD_CAUSE}")
    for module, ns in profile.imports_ns.items():
        what = "the top-level code of that module" if module.is_own else "with all that it loads"
        yield Finding("import", ns,
                      printable(f"import {module.name} ({module.file}:{module.line}): {what}."))
    # An interpreter's libraries and initialisers are not the author's to change.
    if not profile.interpreter:
        if extra := [name for name in profile.plays.footprint.libraries
                     if name not in floor.plays.footprint.libraries]:
            stems = {name.partition(".")[0] for name in extra}
            yield Finding("libstdc++" if {"libstdc++"} <= stems <= CPP_RUNTIME else "libraries",
                          phases_ns.get("loader", 0) - floor.phases_ns.get("loader", 0),
                          f"loading {', '.join(extra)}.")
        yield Finding("initialisers", phases_ns.get("initialisers", 0),
                      "static initialisers run before main, as when a global table is filled.")
    yield Finding("wrapper", phases_ns.get("wrapper", 0),
                  "a script or shim runs first, and leads to "
                  f"`{printable(shlex.join(profile.command))}`.")
    # This is where the first turn's work belongs, so it is a fault only on the way to the limit.
    if phases_ns.get("main", 0) > SMALL_NS:
        yield Finding("main", phases_ns["main"], "main works this long before OK.")


def early_turns(play: Play) -> list[int]:
    """Returns the times of the first four turns, and of any more with half the stones left.

    A search gets quicker as the stones go, so later turns would make any early one look slow.
    """
    return [ns for turn, (ns, heaps) in enumerate(zip(play.turns_ns, play.positions))
            if turn <= LAST_TURNS or 2 * sum(heaps) >= MAX_STONES]


def set_up_ns(openings: Sequence[Play]) -> dict[int, float]:
    """Returns, by number, the early turns that are far slower than the last few, and by how much.

    It must be so in every game, since set-up slows them all, and a wait for the CPU only some.
    """
    by_turn = [list(filter(None, times)) for times in zip_longest(*map(early_turns, openings))]
    tested = len(by_turn) - min(LAST_TURNS, len(by_turn) // 2)
    usual_ns = max((median(times) for times in by_turn[tested:]), default=0)
    return {turn: median(times) - usual_ns for turn, times in enumerate(by_turn[:tested], 1)
            if is_far_slower(min(times), usual_ns, LEAST_COST_NS)}


def after_ok(first: Play, openings: Sequence[Play]) -> Iterator[Finding]:
    """Yields the set-up costs that fall in the early turns, where the judge charges them."""
    cold_ns, usual_ns = first.clock_ns, max(play.turns_ns[0] for play in openings)
    if is_far_slower(cold_ns - first.interference_ns, usual_ns, LEAST_COLD_NS):
        yield Finding("first game", cold_ns - usual_ns,
                      f"the first turn of the very first game took {duration(cold_ns)}, and a "
                      f"judge would charge that in every game. {COLD_CAUSE}", charged=True)
    if by_turn := set_up_ns(openings):
        which = " and ".join(f"turn {turn}" for turn in by_turn)
        yield Finding("first turn", sum(by_turn.values()),
                      f"the extra time in {which}, which is charged.", charged=True)


def findings(profile: Profile, floor: Profile) -> Iterator[Finding]:
    """Yields the largest costs, any that is charged first. Only one that matters gets a remedy."""
    free = [finding for finding in before_ok(profile, floor)
            if finding.cost_ns >= least_cost_ns(profile)]
    openings = profile.finished_openings
    charged = after_ok(profile.plays.first, openings) if openings else []
    found = sorted([*charged, *free], key=lambda finding: (not finding.charged, -finding.cost_ns))
    for finding in found[:MOST_FINDINGS]:
        matters = finding.charged or (cold_start_ns(profile) or profile.total_ns) > SMALL_NS
        remedy = REMEDIES.get(finding.kind) if matters else None
        yield replace(finding, advice=f"{finding.advice} {remedy}") if remedy else finding


def caveat(profile: Profile) -> str | None:
    """Returns a sentence on what the phases could not separate, if anything."""
    if UNSEPARATED in profile.phases_ns:
        error = profile.plays.instrumented[-1].play.forfeit
        cause = (f"it failed under the instruments: {error}" if error
                 else "the preloaded library left no marks in it")
        return f"The phases after exec cannot be separated, since {cause}."
    if "loader" in profile.phases_ns and profile.plays.footprint.processes != 1:
        return "The programs that it starts cannot be separated from its main."
    if "loader" in profile.phases_ns and (interpreter := profile.interpreter):
        return (f"The start-up of {printable(interpreter)} and any imports cannot be separated "
                "from main.")
    unnamed_ns = profile.phases_ns.get("imports", 0) - sum(profile.imports_ns.values())
    if unnamed_ns >= least_cost_ns(profile):
        return (f"Imports of {duration(unnamed_ns)} cannot be separated by the bot's lines, since "
                "a library or the interpreter asks for them.")
    return None


def summary(profile: Profile, found: list[Finding]) -> str:
    cold_ns = cold_start_ns(profile)
    judged_ns = cold_ns or profile.total_ns
    share = (f"{'Its first start took' if cold_ns else 'It starts in'} {duration(judged_ns)}, "
             f"{judged_ns / HANDSHAKE_NS:.2%} of the {HANDSHAKE_NS / 1e6:,.0f} ms limit.")
    if profile.is_too_slow:
        return f"{share} A start that is over the limit loses the game."
    if judged_ns > SMALL_NS:
        return (f"{share} That time is free, but on a judge {HANDSHAKE_NS / judged_ns:.1f} times "
                "as slow it would lose the game.")
    if any(finding.charged for finding in found):
        return f"{share} That time is free and small, but early turns are charged."
    if profile.error:
        return f"{share} That time is free and small."
    return f"{share} That time is free and small, so nothing needs changing."


def verdict_of(profile: Profile, floor: Profile) -> Verdict:
    if not profile.spawn_to_ok_ns:
        return Verdict(None, None, [])
    found, starts = list(findings(profile, floor)), profile.plays.starts
    interference_ns = sum(min(play.startup_interference_ns, play.startup_ns) for play in starts)
    return Verdict(summary(profile, found), caveat(profile), found,
                   interference_ns >= BUSY_SHARE * sum(play.startup_ns for play in starts))
