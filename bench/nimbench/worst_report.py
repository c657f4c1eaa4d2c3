"""What latency and compare both say of a bot's worst plays."""
from nimbench.play import HANDSHAKE_NS, MS, Play, in_words
from nimbench.text import duration
from nimbench.worst import Worst

BUSY = "The machine is busy: other programs took the bot's CPU."


def forfeit_in_words(play: Play) -> str:
    place = f", at {in_words(play.positions[-1])}" if play.positions else ""
    return f"from {play.game}{place}: {play.forfeit}"


def discarded_in_words(worst: Worst) -> str:
    costliest = worst.discarded[0]
    return (f"{len(worst.discarded)} of its plays, since other programs took its CPU. The "
            f"costliest took {duration(costliest.clock_ns)}, from {costliest.game}")


def slowest_startup_in_words(worst: Worst) -> str:
    return (f"slowest start-up takes {duration(worst.startup_ns)}, of the "
            f"{duration(HANDSHAKE_NS)} allowed")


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
