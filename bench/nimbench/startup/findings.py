"""What a bot's author could change in its start-up, and what each change would gain."""
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nimbench.startup.phases import Phases
from nimbench.timer import HANDSHAKE_NS

MOST_FINDINGS = 3
# A smaller gain is not worth a change: in time, or as a share of the start-up.
LEAST_GAIN_NS, LEAST_SHARE = 250_000, 0.05


@dataclass(frozen=True)
class Finding:
    kind: str
    cost_ns: float
    charged: bool  # to the game's clock
    advice: str


def before_ok(own: Phases, floor: Phases, extra_libraries: Sequence[str]) -> Iterator[Finding]:
    for name, ns in own.imports.items():
        yield Finding("import", ns, False, f"import {name}: drop it, or use a lighter module.")

    loading_ns = own.phases.get("loader", 0) - floor.phases.get("loader", 0)
    if any(name.startswith("libstdc++") for name in extra_libraries):
        yield Finding("libstdc++", loading_ns, False,
                      "libstdc++ is loaded, for iostreams, strings or containers: with <cstdio> "
                      "and plain arrays alone, it is not.")
    elif extra_libraries:
        yield Finding("libraries", loading_ns, False,
                      f"loading {', '.join(extra_libraries)}: do without, or link statically.")

    yield Finding("initialisers", own.phases.get("initialisers", 0), False,
                  "static initialisers run before main, as when a global table is filled: make it "
                  "constexpr, or smaller.")
    yield Finding("wrapper", own.phases.get("wrapper", 0), False,
                  "a script or shim runs before the bot does: name the program itself.")
    # This is where the first turn's work belongs, so it is a fault only on the way to the limit.
    if own.phases.get("main", 0) > HANDSHAKE_NS / 10:
        yield Finding("main", own.phases["main"], False,
                      "main works long before OK, and a slower judge could run out of patience: "
                      "do less there.")


def findings(own: Phases, floor: Phases, extra_libraries: Sequence[str],
             first_turn_ns: float, later_turn_ns: float) -> list[Finding]:
    """What is charged comes first, and then the dearest."""
    least_ns = max(LEAST_GAIN_NS, LEAST_SHARE * sum(own.phases.values()))
    found = [finding for finding in before_ok(own, floor, extra_libraries)
             if finding.cost_ns >= least_ns]
    found.sort(key=lambda finding: -finding.cost_ns)
    # A bot that thinks on every turn has no use for this, though its turns differ by more.
    if (extra_ns := first_turn_ns - later_turn_ns) >= max(LEAST_GAIN_NS, later_turn_ns):
        found.insert(0, Finding("first turn", extra_ns, True,
                                "work is left until the first turn, which is charged: do it before "
                                "OK, where it is free."))
    return found[:MOST_FINDINGS]
