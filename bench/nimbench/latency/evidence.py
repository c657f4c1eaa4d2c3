"""What `latency` measures: plain data, from which the verdict and the report are made."""
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from nimbench.outcome import Coverage
from nimbench.play import Play

# The conditions under which all the bots are timed side by side. A load is so many busy processes.
# The loads are choices, from a judge that shares a CPU between two games to one that is overloaded.
ONE_CPU, IDLING = "one CPU", "idling judge"
LOADS = {f"{busy} busy": busy for busy in (0, 1, 4, 8)}

Timed = Mapping[str, Mapping[str, Sequence[Play]]]  # by condition, and then by bot


@dataclass(frozen=True)
class Evidence:
    """All that bears on one bot's verdict."""
    plays: Sequence[Play]
    games: int  # how many it played before the harsher judge: the fixed ones, and the search's
    required: Sequence[Coverage]  # each set of games that a pass needs, the fixed games first
