"""Start-up profiles as text and as JSON."""
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import accumulate

from nimbench.startup.findings import Review, charged_ns, review
from nimbench.startup.measure import Profile
from nimbench.startup.phases import UNSEPARATED
from nimbench.table import TEXT_COLUMNS, duration, durations, intervals, render, times
from nimbench.timer import FLOOR, HANDSHAKE_NS
from nimbench.tools import machine, printable, to_json

BAR_COLUMNS, IMPORTS_SHOWN = 72, 5
SHADES = {"exec": "░", "loader": "▒", "wrapper": "~", "initialisers": "▓", "main": "█",
          "interpreter": "▒", "imports": "▓", UNSEPARATED: "?"}


def overview(profiles: Sequence[Profile], rough: bool) -> str:
    def optional(ns: float | None) -> str:
        if ns is None:
            return ""
        return duration(ns) if ns > 0 else "none"

    rows = [[profile.name, durations(profile.spawn_to_ok_ns),
             "" if profile.name == FLOOR else times(profile.ratio_to_floor),
             f"{profile.share_of_limit:.2%}", optional(charged_ns(profile)),
             optional(profile.whole_run_ns), optional(profile.first_start_ns)]
            for profile in profiles if profile.spawn_to_ok_ns and profile.ratio_to_floor]
    heading = ["Bot", "Spawn to OK", "Ratio to the floor", "Of the limit", "First turn's extra",
               "Whole run", "First start"]
    return render([heading, *rows]) + "\n\n" + textwrap.fill(
        "Spawn to OK is not charged to the game's clock: it need only stay under "
        f"{HANDSHAKE_NS / 1e6:,.0f} ms. The very first start, which is most like a judge's, is "
        "kept apart. The first turn's extra, over the next turns, is charged. "
        f"A whole run is from start to exit, by hyperfine. Times are medians. {intervals(rough)}",
        TEXT_COLUMNS)


def bar(phases_ns: Mapping[str, float]) -> str:
    total = sum(phases_ns.values())
    ends = [round(BAR_COLUMNS * ns / total) for ns in accumulate(phases_ns.values(), initial=0)]
    return "".join(SHADES[name] * (end - begin)
                   for name, begin, end in zip(phases_ns, ends, ends[1:]))


def phase_lines(profile: Profile, caveat: str | None) -> list[str]:
    key = [f"{SHADES[name]} {name} {duration(ns)}" for name, ns in profile.phases_ns.items()]
    lines = [bar(profile.phases_ns), "  ".join(key)]
    if caveat:
        lines.append(caveat)
    if slowest := [f"{printable(name)} {duration(ns)}" for name, ns in profile.imports_ns.items()]:
        lines.append(f"Slowest imports: {', '.join(slowest[:IMPORTS_SHOWN])}")
    return lines


def footprint_lines(profile: Profile) -> list[str]:
    libraries = [name.partition(".")[0] for name in profile.libraries]
    count = sum(profile.system_calls.values())
    calls = f", {count:,} system calls" if count else ""
    return [f"Libraries: {', '.join(libraries) or 'none'}",
            f"Up to OK: {profile.page_faults:,} page faults, {profile.peak_kib:,} KiB{calls}"]


def details(profile: Profile, said: Review) -> str:
    lines = []
    if said.summary:
        lines += [said.summary, *phase_lines(profile, said.caveat), *footprint_lines(profile)]
    lines += [f"{rank}. {duration(finding.cost_ns)}: {finding.advice}"
              for rank, finding in enumerate(said.findings, 1)]
    if profile.error:
        lines.append(fault(profile))
    elif not said.findings:
        lines.append("No findings.")
    wrapper = textwrap.TextWrapper(TEXT_COLUMNS, initial_indent="  ", subsequent_indent="     ",
                                   break_on_hyphens=False, break_long_words=False)
    return "\n".join([profile.name, *map(wrapper.fill, lines)])


def fault(profile: Profile) -> str:
    if profile.spawn_to_ok_ns:
        return f"forfeited after OK: {profile.error}"
    if profile.first_start_ns:
        return f"said OK at first, but not at a later start: {profile.error}"
    return f"never said OK: {profile.error}"


def reviewed(profiles: Sequence[Profile]) -> list[tuple[Profile, Review]]:
    floor = next(profile for profile in profiles if profile.name == FLOOR)
    return [(profile, review(profile, floor)) for profile in profiles]


def fields(profile: Profile, said: Review) -> dict[str, object]:
    """The causes are left out, since the review puts them into words."""
    figures = {name: value for name, value in vars(profile).items() if name != "causes"}
    return figures | asdict(said)


def as_text(profiles: Sequence[Profile], quick: bool) -> str:
    return "\n\n".join([machine(), overview(profiles, quick),
                        *(details(profile, said) for profile, said in reviewed(profiles)
                          if profile.name != FLOOR)])


def as_json(profiles: Sequence[Profile], quick: bool) -> str:
    bots = [fields(profile, said) for profile, said in reviewed(profiles)]
    return to_json({"machine": machine(), "quick": quick, "bots": bots})
