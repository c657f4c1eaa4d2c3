"""The command lines that reports give the user to run next."""
import math
import os
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from nimbench.outcome import MOST_SECONDS_A_BOT
from nimbench.play import SLOPPY, Game, in_words
from nimbench.text import printable

# A run that was cut short has seen only the first games, so its estimate of the rest is doubled.
TIME_MARGIN = 2


def quote(word: str) -> str:
    """Returns the word quoted for a shell. What cannot be printed goes in $'...'."""
    if printable(word) == word:
        return shlex.quote(word)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"


@dataclass(frozen=True)
class Commands:
    folder: str = ""  # of nimbench and nimarena, as the user would type it; empty if it is on PATH
    options: Sequence[str] = ()  # those of this run that choose its games or bound its verdict

    def line(self, program: str, words: Iterable[object], bots: Sequence[str]) -> str:
        end_of_options = ["--"] if any(bot.startswith("-") for bot in bots) else []
        words = [os.path.join(self.folder, program), *words, *end_of_options, *bots]
        return " ".join(quote(str(word)) for word in words)

    def replay(self, bot: str, game: Game) -> str:
        """Returns a command that plays the game again.

        That is the arena's, which shows each move with its time. But the arena cannot keep a CPU
        busy, so a game under load is left to nimbench, which is given that game's start.
        """
        start = ["--heaps", in_words(game.start)]
        if game.busy:
            load = [] if game.is_harsher else ["--load"]
            seed = ["--seed", str(game.seed)] if game.opponent == SLOPPY else []
            return self.line("nimbench", ["latency", "--quick", *load, *start, *seed], [bot])
        if game.idle_ns:  # the arena does not idle, and this is its nearest
            game = replace(game, pace_ms=1)
        return self.line("nimarena", ["match", *start, "--seed", game.seed, "--only", game.number],
                         [bot, game.built_in])

    def whole_run(self, command: str, bots: Sequence[str], seconds_needed: float) -> str:
        """Returns this run's command, with enough time for a run that needs so many seconds."""
        seconds = math.ceil(TIME_MARGIN * seconds_needed)
        limit = ["--seconds", str(seconds)] if seconds > MOST_SECONDS_A_BOT * len(bots) else []
        return self.line("nimbench", [command, *self.options, *limit], bots)

    def tournament(self, bots: Sequence[str]) -> str:
        return self.line("nimarena", ["tournament"], bots)
