"""Start-up profiles as text and as JSON."""
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from nimbench.play import FLOOR, HANDSHAKE_NS
from nimbench.startup.profile import UNSEPARATED, Profile
from nimbench.startup.verdict import Verdict
from nimbench.text import duration, intervals, paragraph, printable, render, times, to_json
from nimbench.worst_report import BUSY

BAR_COLUMNS, IMPORTS_SHOWN = 72, 5


class Phase(NamedTuple):
    shade: str  # in the bar
    meaning: str


PHASES = {
    "exec": Phase("░", "what it takes to start a program that does nothing"),
    "wrapper": Phase("~", "a script, launcher or shim that runs before the bot"),
    "loader": Phase("▒", "loading shared libraries"),
    "interpreter": Phase("▒", "Python's own start, up to the bot's script"),
    "initialisers": Phase("▓", "global objects that are built before main"),
    "imports": Phase("▓", "the modules that Python loads before OK"),
    "main": Phase("█", "the bot's own code, up to OK"),
    UNSEPARATED: Phase("?", "all after exec, where no phases can be seen, as in a static build"),
}


def median_or_none(ns: Sequence[float]) -> float | None:
    return median(ns) if ns else None


def overview(profiles: Mapping[str, Profile], rough: bool) -> str:
    rows = [[bot, duration(profile.total_ns), "" if bot == FLOOR else times(profile.ratio_to_floor),
             duration(profile.plays.first.startup_ns),
             duration(ns) if (ns := median_or_none(profile.plays.whole_runs_ns)) else ""]
            for bot, profile in profiles.items() if profile.ratio_to_floor]
    heading = ["Bot", "Spawn to OK", "Ratio to the floor", "First start", "Whole run"]
    return render([heading, *rows]) + "\n\n" + paragraph(
        "Spawn to OK is not charged to the game's clock. The very first start has had no warm-up, "
        "like a judge's, and is kept apart. A whole run is from start to exit, by hyperfine. The "
        f"floor only reads and writes. Times are medians. {intervals(rough)}")


def legend(profiles: Iterable[Profile]) -> str:
    """Returns a line for each phase that these profiles have."""
    used = {name for profile in profiles for name in profile.phases_ns}
    return "\n".join(f"{phase.shade} {name}: {phase.meaning}"
                     for name, phase in PHASES.items() if name in used)


def bar(phases_ns: Mapping[str, float]) -> str:
    total = sum(phases_ns.values())
    ends = [round(BAR_COLUMNS * ns / total) for ns in accumulate(phases_ns.values(), initial=0)]
    return "".join(PHASES[name].shade * (end - begin)
                   for name, begin, end in zip(phases_ns, ends, ends[1:]))


def figures(profile: Profile, caveat: str | None) -> list[str]:
    """Returns a line for each kind of figure. A line with nothing to say is empty."""
    footprint, calls = profile.plays.footprint, sum(profile.plays.system_calls.values())
    key = [f"{PHASES[name].shade} {name} {duration(ns)}" for name, ns in profile.phases_ns.items()]
    slowest = [f"{printable(each.name)} {duration(ns)}" for each, ns in profile.imports_ns.items()]
    libraries = [name.partition(".")[0] for name in footprint.libraries]
    return [bar(profile.phases_ns), "  ".join(key), caveat or "",
            f"Slowest imports: {', '.join(slowest[:IMPORTS_SHOWN])}" if slowest else "",
            f"Libraries: {', '.join(libraries) or 'none'}",
            f"Up to OK: {footprint.page_faults:,} page faults, {footprint.peak_kib:,} KiB"
            + (f", {calls:,} system calls" if calls else "")]


def details(bot: str, profile: Profile, verdict: Verdict) -> str:
    lines = [BUSY] if verdict.machine_busy else []
    lines += [verdict.summary, *figures(profile, verdict.caveat)] if verdict.summary else []
    lines += [f"{rank}. {duration(finding.cost_ns)}: {finding.advice}"
              for rank, finding in enumerate(verdict.findings, 1)]
    if profile.error or not verdict.findings:
        lines.append(fault(profile) if profile.error else "No findings.")
    return "\n".join([bot, *(paragraph(line, indent=2) for line in lines if line)])


def fault(profile: Profile) -> str:
    if profile.is_too_slow:
        return f"said OK too late: {profile.error}"
    if profile.spawn_to_ok_ns:
        return f"forfeited after OK: {profile.error}"
    if profile.plays.first.startup_ns:
        return f"said OK at first, but not at a later start: {profile.error}"
    return f"never said OK: {profile.error}"


def as_text(machine: str, profiles: Mapping[str, Profile], verdicts: Mapping[str, Verdict],
            quick: bool) -> str:
    shown = {bot: profile for bot, profile in profiles.items() if bot != FLOOR}
    parts = [machine, overview(profiles, quick), legend(shown.values()),
             *(details(bot, profile, verdicts[bot]) for bot, profile in shown.items())]
    return "\n\n".join(filter(None, parts))


def fields(profile: Profile) -> dict[str, object]:
    plays, openings = profile.plays, [play.turns_ns for play in profile.finished_openings]
    firsts = [turns[0] for turns in openings]
    return asdict(plays.footprint) | {
        "error": profile.error, "first_start_ns": plays.first.startup_ns or None,
        "first_start_waited_ns": plays.first.startup_interference_ns,
        "spawn_to_ok_ns": profile.spawn_to_ok_ns, "ratio_to_floor": profile.ratio_to_floor,
        "share_of_limit": profile.total_ns / HANDSHAKE_NS or None,
        "very_first_turn_ns": plays.first.clock_ns or None, "first_turn_ns": median_or_none(firsts),
        "fastest_first_turn_ns": min(firsts, default=None),
        "slowest_first_turn_ns": max(firsts, default=None),
        "next_turn_ns": median_or_none([max(turns[1:4]) for turns in openings if len(turns) > 1]),
        "later_turn_ns": plays.game and median_or_none(plays.game.later_turns_ns),
        "whole_run_ns": median_or_none(plays.whole_runs_ns), "phases_ns": profile.phases_ns,
        "imports_ns": {module.name: ns for module, ns in profile.imports_ns.items()},
        "system_calls": plays.system_calls}


def as_json(machine: str, profiles: Mapping[str, Profile], verdicts: Mapping[str, Verdict],
            quick: bool) -> str:
    bots = [{"name": bot} | fields(profiles[bot]) | asdict(verdicts[bot]) for bot in profiles]
    return to_json({"machine": machine, "quick": quick, "bots": bots})
