"""Start-up profiles as text and as JSON."""
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import accumulate

from nimbench.play import FLOOR
from nimbench.startup.profile import UNSEPARATED, Profile
from nimbench.startup.verdict import Verdict
from nimbench.text import duration, intervals, paragraph, printable, render, times, to_json

BAR_COLUMNS, IMPORTS_SHOWN = 72, 5
SHADES = {"exec": "░", "loader": "▒", "wrapper": "~", "initialisers": "▓", "main": "█",
          "interpreter": "▒", "imports": "▓", UNSEPARATED: "?"}


def overview(profiles: Sequence[Profile], rough: bool) -> str:
    rows = [[profile.name, duration(profile.spawn_to_ok_ns.value),
             "" if profile.name == FLOOR else times(profile.ratio_to_floor),
             *(duration(ns) if ns else "" for ns in (profile.first_start_ns, profile.whole_run_ns))]
            for profile in profiles if profile.spawn_to_ok_ns and profile.ratio_to_floor]
    heading = ["Bot", "Spawn to OK", "Ratio to the floor", "First start", "Whole run"]
    return render([heading, *rows]) + "\n\n" + paragraph(
        "Spawn to OK is not charged to the game's clock. The very first start, which is most like "
        "a judge's, is kept apart. A whole run is from start to exit, by hyperfine. Times are "
        f"medians. {intervals(rough)}")


def bar(phases_ns: Mapping[str, float]) -> str:
    total = sum(phases_ns.values())
    ends = [round(BAR_COLUMNS * ns / total) for ns in accumulate(phases_ns.values(), initial=0)]
    return "".join(SHADES[name] * (end - begin)
                   for name, begin, end in zip(phases_ns, ends, ends[1:]))


def figures(profile: Profile, caveat: str | None) -> list[str]:
    """A line for each kind. One with nothing to say is empty."""
    key = [f"{SHADES[name]} {name} {duration(ns)}" for name, ns in profile.phases_ns.items()]
    slowest = [f"{printable(name)} {duration(ns)}" for name, ns in profile.imports_ns.items()]
    libraries = [name.partition(".")[0] for name in profile.libraries]
    calls = f", {sum(profile.system_calls.values()):,} system calls" if profile.system_calls else ""
    return [bar(profile.phases_ns), "  ".join(key), caveat or "",
            f"Slowest imports: {', '.join(slowest[:IMPORTS_SHOWN])}" if slowest else "",
            f"Libraries: {', '.join(libraries) or 'none'}",
            f"Up to OK: {profile.page_faults:,} page faults, {profile.peak_kib:,} KiB{calls}"]


def details(profile: Profile, said: Verdict) -> str:
    lines = [said.summary, *figures(profile, said.caveat)] if said.summary else []
    lines += [f"{rank}. {duration(finding.cost_ns)}: {finding.advice}"
              for rank, finding in enumerate(said.findings, 1)]
    if profile.error:
        lines.append(fault(profile))
    elif not said.findings:
        lines.append("No findings.")
    return "\n".join([profile.name, *(paragraph(line, indent=2) for line in lines if line)])


def fault(profile: Profile) -> str:
    if profile.spawn_to_ok_ns:
        return f"forfeited after OK: {profile.error}"
    if profile.first_start_ns:
        return f"said OK at first, but not at a later start: {profile.error}"
    return f"never said OK: {profile.error}"


def as_text(machine: str, judged: Sequence[tuple[Profile, Verdict]], quick: bool) -> str:
    return "\n\n".join([machine, overview([profile for profile, _ in judged], quick),
                        *(details(profile, said) for profile, said in judged
                          if profile.name != FLOOR)])


def as_json(machine: str, judged: Sequence[tuple[Profile, Verdict]], quick: bool) -> str:
    """The causes are left out, since the verdict puts them into words."""
    bots = [{name: value for name, value in vars(profile).items() if name != "causes"}
            | asdict(said) for profile, said in judged]
    return to_json({"machine": machine, "quick": quick, "bots": bots})
