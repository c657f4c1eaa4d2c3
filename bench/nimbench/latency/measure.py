"""Searches for each bot's worst game, times its turns, and plays its costliest games again."""
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from nimbench.latency import overhead
from nimbench.latency.overhead import IDLING, LOADS, ONE_CPU, Judge, Played
from nimbench.latency.verdict import SHORT_CLOCK_NS, Evidence
from nimbench.outside.timer import Timer
from nimbench.outside.tools import counting
from nimbench.play import FLOOR, GAME_NS, NIMBOT, Game, Play, Player
from nimbench.rounds import NEVER, Deadline
from nimbench.search.climb import search
from nimbench.search.first import Plan
from nimbench.worst import by_cost

# Of a bot's search. With all that follows it, --quick ends within 40.
FULL_SECONDS, QUICK_SECONDS = 60, 17
NIMBOT_SHARE, OVERHEAD_SHARE, SHORT_CLOCK_SHARE = 1 / 10, 1 / 3, 1 / 6  # beside that


@dataclass(frozen=True)
class Settings:
    seconds: float = FULL_SECONDS
    max_clock_ns: float = GAME_NS
    load: bool = False
    quick: bool = False


def searched(timer: Timer, bot: str, plan: Plan, seconds: float,
             max_clock_ns: float = GAME_NS) -> list[Play]:
    player = timer.player(bot, max_clock_ns)
    with timer.on_cpus(1):
        return list(counting(bot, Deadline.after(seconds).cut(search(player, plan))))


def timed(timer: Timer, settings: Settings, user_count: int) -> dict[Judge, Played]:
    efforts = dict.fromkeys([ONE_CPU, IDLING], overhead.QUICK if settings.quick else overhead.FULL)
    deadline = Deadline.after(OVERHEAD_SHARE * settings.seconds * max(user_count, 1))
    if settings.load:
        games = 5 if settings.quick else overhead.LOAD_GAMES
        efforts |= dict.fromkeys(LOADS, overhead.of_games(games))
        deadline = deadline if settings.quick else NEVER
    return overhead.play_under(timer, timer.labels, efforts, deadline, settings.max_clock_ns)


def counted(bot: str, played: Mapping[Judge, Played], plan: Plan) -> list[Play]:
    """The timed plays without a load. If the user chose other starts, only a forfeit counts."""
    return [play for judge, bots in played.items() if not judge.busy
            for play in overhead.plays_in(bots[bot]) if play.forfeit or not plan.keeps_starts]


def to_hurry(plays: Sequence[Play]) -> list[Game]:
    """A bot may budget only some games, so this takes the slowest turn and each kind of game."""
    slowest = max(plays, key=lambda play: play.slowest_turn_ns)
    kinds = by_cost(plays, lambda play: (len(play.game.start), play.game.opponent))
    return [replace(play.game, clock_ns=SHORT_CLOCK_NS) for play in (slowest, *kinds)
            if play.clock_ns >= SHORT_CLOCK_NS]


def evidence_from(player: Player, plays: Sequence[Play], seconds: float,
                  under_load: str | None) -> Evidence:
    plays = [*plays, player(by_cost(plays)[0].game)]
    games = [] if any(play.forfeit for play in plays) else to_hurry(plays)
    return Evidence(plays, list(Deadline.after(seconds).cut(map(player, games))), under_load)


def measure(timer: Timer, plan: Plan,
            settings: Settings) -> tuple[dict[str, Evidence], dict[Judge, Played]]:
    """The floor gets no evidence, as it can play only one game."""
    users = [bot for bot in timer.labels if bot not in (FLOOR, NIMBOT)]
    limit_ns = settings.max_clock_ns
    seconds = {NIMBOT: settings.seconds * (NIMBOT_SHARE if users else 1)}
    seconds |= dict.fromkeys(users, settings.seconds)
    plays = {bot: searched(timer, bot, plan, seconds[bot], limit_ns) for bot in seconds}
    played = timed(timer, settings, len(users))
    with timer.on_cpus(1):
        return {bot: evidence_from(timer.player(bot, limit_ns), own + counted(bot, played, plan),
                                   SHORT_CLOCK_SHARE * settings.seconds,
                                   overhead.forfeit_under_load(played, bot))
                for bot, own in plays.items()}, played
