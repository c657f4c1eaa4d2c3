"""What latency plays under, and the plays that come of it."""
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from nimbench.play import Play

ONE_CPU, IDLING = "one CPU", "idling judge"
LOADS = {f"{busy} busy": busy for busy in (0, 1, 4, 8)}

Timed = Mapping[str, Mapping[str, Sequence[Play]]]  # by one of the names above, and then by bot


@dataclass(frozen=True)
class Evidence:
    """All of one bot's plays that bear on its verdict."""
    plays: Sequence[Play]
    games: int  # how many the search played
    games_planned: int  # how many fixed games it had
