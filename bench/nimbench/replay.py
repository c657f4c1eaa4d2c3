"""Tells the user how to find a game again."""
import os
import shlex
import sys
from collections.abc import Sequence

from nimbench.spread import Fixture, in_words
from nimbench.table import duration
from nimbench.timer import SEATS
from nimbench.tools import printable
from nimbench.worst import Incident


def quote(word: str) -> str:
    """For a shell. What cannot be printed goes in $'...', as in the arena's commands."""
    if printable(word) == word:
        return shlex.quote(word)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"


def arena_command(bot: str, fixture: Fixture) -> str:
    """It plays that one game, and shows each move with its time."""
    beside_us = os.path.join(os.path.dirname(sys.argv[0]), "nimarena")
    arena = beside_us if os.path.exists(beside_us) else "nimarena"
    players = ["--", bot, "@perfect"] if bot.startswith("-") else [bot, "@perfect"]
    return " ".join(map(quote, [arena, "match", "--heaps", in_words(fixture.start), "--seed", "1",
                                "--only", str(SEATS.index(fixture.seat) + 1), *players]))


def forfeit_in_words(forfeit: Incident) -> str:
    place = f", at {in_words(forfeit.position)}" if forfeit.position else ""
    return f"from {forfeit.fixture}{place}: {forfeit.cause}"


def stalls_in_words(stalls: Sequence[Incident]) -> str:
    costliest, *others = stalls
    more = f", and nor did {len(others)} more" if others else ""
    return (f"{duration(costliest.game_ns)} from {costliest.fixture}, which did not recur{more}. "
            "The machine stalled, or the bot is slow by chance")
