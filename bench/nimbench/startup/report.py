"""Start-up profiles as text and as JSON."""
import textwrap
from collections.abc import Mapping, Sequence
from itertools import accumulate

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
        return "" if ns is None else duration(ns)

    rows = [[own.name, durations(own.spawn_to_ok_ns),
             "" if own.name == FLOOR else times(own.ratio_to_floor),
             f"{own.share_of_limit:.2%}", optional(own.first_turn_extra_ns),
             optional(own.whole_run_ns)]
            for own in profiles if own.spawn_to_ok_ns and own.ratio_to_floor]
    return render([["Bot", "Spawn to OK", "Ratio to the floor", "Of the limit",
                    "First turn's extra", "Whole run"], *rows]) + "\n\n" + textwrap.fill(
        f"Spawn to OK is not charged to the game's clock: it need only stay under "
        f"{HANDSHAKE_NS / 1e6:,.0f} ms. The first turn's extra, over a later turn, is charged. "
        f"A whole run is from start to exit, by hyperfine. Times are medians. {intervals(rough)}",
        TEXT_COLUMNS)


def bar(phases_ns: Mapping[str, float]) -> str:
    total = sum(phases_ns.values())
    ends = [round(BAR_COLUMNS * ns / total) for ns in accumulate(phases_ns.values(), initial=0)]
    return "".join(SHADES[name] * (end - begin)
                   for name, begin, end in zip(phases_ns, ends, ends[1:]))


def details(own: Profile) -> str:
    lines = []
    if own.phases_ns:
        lines += [bar(own.phases_ns), "  ".join(f"{SHADES[name]} {name} {duration(ns)}"
                                                for name, ns in own.phases_ns.items())]
        if own.caveat:
            lines.append(own.caveat)
        if slowest := list(own.imports_ns.items())[:IMPORTS_SHOWN]:
            lines.append("Slowest imports: " + ", ".join(f"{printable(name)} {duration(ns)}"
                                                         for name, ns in slowest))
        libraries = [name.partition(".")[0] for name in own.libraries]
        calls = f", {sum(own.system_calls.values()):,} system calls" if own.system_calls else ""
        lines += [f"Libraries: {', '.join(libraries) or 'none'}",
                  f"Up to OK: {own.page_faults:,} page faults, {own.peak_kib:,} KiB{calls}"]
        lines += [f"{rank}. {duration(finding.cost_ns)}: {finding.advice}"
                  for rank, finding in enumerate(own.findings, 1)]
    if own.error:
        lines.append(fault(own))
    elif not own.findings:
        lines.append("No findings.")
    return "\n".join([own.name] + [
        textwrap.fill(line, TEXT_COLUMNS, initial_indent="  ", subsequent_indent="     ",
                      break_on_hyphens=False) for line in lines])


def fault(own: Profile) -> str:
    return f"{'forfeited after OK' if own.spawn_to_ok_ns else 'never said OK'}: {own.error}"


def as_text(profiles: Sequence[Profile], quick: bool) -> str:
    return "\n\n".join([machine(), overview(profiles, quick),
                        *(details(own) for own in profiles if own.name != FLOOR)])


def as_json(profiles: Sequence[Profile], quick: bool) -> str:
    return to_json({"machine": machine(), "quick": quick, "bots": profiles})
