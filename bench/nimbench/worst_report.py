"""What latency and compare both say of a bot's worst plays."""
import os
import shlex
import sys
from dataclasses import replace

from nimbench.outside.cpus import BOTS_CPU
from nimbench.play import MS, Game, Play, in_words
from nimbench.text import duration, printable
from nimbench.worst import Worst

OUTLIER_CAUSE = "The cause is chance, or a cache that it wrote: a judge keeps none."
BUSY = "The machine is busy: other programs took the bot's CPU."
# Runs its arguments beside so many busy processes, which end when it does.
BESIDE_BUSY = 'for n in $(seq {}); do while kill -0 $$; do :; done >&- 2>&- & done; exec "$@"'


def quote(word: str) -> str:
    """For a shell. What cannot be printed goes in $'...', as in the arena's commands."""
    if printable(word) == word:
        return shlex.quote(word)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(word)) + "'"


def arena_command(bot: str, game: Game) -> str:
    """It plays that one game, and shows each move with its time."""
    beside_us = os.path.join(os.path.dirname(sys.argv[0]), "nimarena")
    arena = beside_us if os.path.exists(beside_us) else "nimarena"
    if game.idle_ns:  # the arena does not idle, and this is its nearest
        game = replace(game, pace_ms=1)
    busy = ["taskset", "-c", BOTS_CPU, "sh", "-c", BESIDE_BUSY.format(game.busy), "sh"]
    words = [*(busy if game.busy else []), arena, "match", "--heaps", in_words(game.start),
             "--seed", game.seed, "--only", game.number,
             *(["--lag", game.lag_ms] if game.lag_ms else []),
             *(["--"] if bot.startswith("-") else []), bot, game.built_in]
    return " ".join(quote(str(word)) for word in words)


def forfeit_in_words(play: Play) -> str:
    place = f", at {in_words(play.positions[-1])}" if play.positions else ""
    return f"from {play.game}{place}: {play.forfeit}"


def discarded_in_words(worst: Worst) -> str:
    costliest = worst.discarded[0]
    return (f"{len(worst.discarded)} of its plays, since other programs took its CPU. The costliest "
            f"took {duration(costliest.clock_ns)}, from {costliest.game}")


def play_fields(play: Play) -> dict[str, object]:
    game = play.game
    return {"start": game.start, "seat": game.seat, "opponent": game.built_in, "seed": game.seed,
            "idle_ns": game.idle_ns + game.pace_ms * MS, "busy": game.busy,
            "game_ns": play.clock_ns}


def incident_fields(play: Play) -> dict[str, object]:
    return play_fields(play) | {"position": play.positions[-1] if play.positions else None,
                                "cause": play.forfeit}


def worst_fields(worst: Worst) -> dict[str, object]:
    return {"games": worst.games, "games_planned": worst.games_planned,
            **play_fields(worst.costliest), "again_ns": worst.again and worst.again.clock_ns,
            "turn_ns": worst.slowest.slowest_turn_ns,
            "position": worst.slowest.slowest_position or None, "startup_ns": worst.startup_ns,
            "peak_kib": worst.peak_kib, "forfeits": list(map(incident_fields, worst.forfeits)),
            "stalls": list(map(incident_fields, worst.discarded))}
