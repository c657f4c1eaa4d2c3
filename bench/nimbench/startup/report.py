"""Start-up profiles as text and as JSON."""
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import accumulate

from nimbench.startup.findings import Review, review
from nimbench.startup.measure import Profile
from nimbench.startup.phases import UNSEPARATED
from nimbench.table import duration, durations, intervals, render, times
from nimbench.timer import FLOOR, HANDSHAKE_NS
from nimbench.tools import machine, printable, to_json

BAR_COLUMNS, TEXT_COLUMNS, IMPORTS_SHOWN = 72, 100, 5
SHADES = {"exec": "░", "loader": "▒", "wrapper": "~", "initialisers": "▓", "main": "█",
          "interpreter": "▒", "imports": "▓", UNSEPARATED: "?"}


def overview(profiles: Sequence[Profile], rough: bool) -> str:
    def optional(ns: float | None) -> str:
        if ns is None:
            return ""
        return duration(ns) if ns > 0 else "none"

    rows = [[own.name, durations(own.spawn_to_ok_ns),
             "" if own.name == FLOOR else times(own.ratio_to_floor),
             f"{own.share_of_limit:.2%}", optional(own.first_turn_extra_ns),
             optional(own.whole_run_ns), optional(own.first_start_ns)]
            for own in profiles if own.spawn_to_ok_ns and own.ratio_to_floor]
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


def phase_lines(own: Profile, caveat: str | None) -> list[str]:
    key = [f"{SHADES[name]} {name} {duration(ns)}" for name, ns in own.phases_ns.items()]
    lines = [bar(own.phases_ns), "  ".join(key)]
    if caveat:
        lines.append(caveat)
    if slowest := [f"{printable(name)} {duration(ns)}" for name, ns in own.imports_ns.items()]:
        lines.append(f"Slowest imports: {', '.join(slowest[:IMPORTS_SHOWN])}")
    return lines


def footprint_lines(own: Profile) -> list[str]:
    libraries = [name.partition(".")[0] for name in own.libraries]
    calls = f", {sum(own.system_calls.values()):,} system calls" if own.system_calls else ""
    return [f"Libraries: {', '.join(libraries) or 'none'}",
            f"Up to OK: {own.page_faults:,} page faults, {own.peak_kib:,} KiB{calls}"]


def details(own: Profile, said: Review) -> str:
    lines = []
    if said.summary:
        lines += [said.summary, *phase_lines(own, said.caveat), *footprint_lines(own)]
    lines += [f"{rank}. {duration(finding.cost_ns)}: {finding.advice}"
              for rank, finding in enumerate(said.findings, 1)]
    if own.error:
        lines.append(fault(own))
    elif not said.findings:
        lines.append("No findings.")
    wrapper = textwrap.TextWrapper(TEXT_COLUMNS, initial_indent="  ", subsequent_indent="     ",
                                   break_on_hyphens=False, break_long_words=False)
    return "\n".join([own.name, *map(wrapper.fill, lines)])


def fault(own: Profile) -> str:
    if own.spawn_to_ok_ns:
        return f"forfeited after OK: {own.error}"
    if own.first_start_ns:
        return f"said OK at first, but not at a later start: {own.error}"
    return f"never said OK: {own.error}"


def reviewed(profiles: Sequence[Profile]) -> list[tuple[Profile, Review]]:
    floor = next(own for own in profiles if own.name == FLOOR)
    return [(own, review(own, floor)) for own in profiles]


def fields(own: Profile, said: Review) -> dict[str, object]:
    """The causes are left out, since the review puts them into words."""
    return {name: value for name, value in vars(own).items() if name != "causes"} | asdict(said)


def as_text(profiles: Sequence[Profile], quick: bool) -> str:
    return "\n\n".join([machine(), overview(profiles, quick),
                        *(details(own, said) for own, said in reviewed(profiles)
                          if own.name != FLOOR)])


def as_json(profiles: Sequence[Profile], quick: bool) -> str:
    bots = [fields(own, said) for own, said in reviewed(profiles)]
    return to_json({"machine": machine(), "quick": quick, "bots": bots})
