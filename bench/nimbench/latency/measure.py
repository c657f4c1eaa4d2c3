"""Searches for each bot's worst game, times its turns, and plays its costliest games again."""
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from nimbench.excuse import Grade, grade
from nimbench.latency import overhead
from nimbench.latency.overhead import IDLING, LOADS, ONE_CPU, Judge, Played
from nimbench.latency.verdict import SHORT_CLOCK_NS, Evidence
from nimbench.outside.timer import Timer
from nimbench.outside.tools import counting
from nimbench.play import FLOOR, GAME_NS, NIMBOT, Play, Player
from nimbench.rounds import NEVER, Deadline
from nimbench.search.climb import champions, search
from nimbench.search.first import Plan

# Of a bot's search. With all that follows it, --quick ends within 40.
FULL_SECONDS, QUICK_SECONDS = 60, 17
NIMBOT_SHARE, OVERHEAD_SHARE = 1 / 10, 1 / 3  # beside that
SHORT_CLOCK_SECONDS = 3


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


def counted(bot: str, played: Mapping[Judge, Played], plan: Plan,
            max_clock_ns: float) -> list[Play]:
    """The timed plays without a load. Their start is not the user's, who is told only of danger."""
    return [play for judge, bots in played.items() if not judge.busy
            for play in overhead.plays_in(bots[bot])
            if not plan.keeps_starts or grade(play, max_clock_ns) != Grade.SAFE]


def on_short_clock(player: Player, plays: Sequence[Play]) -> Iterator[Play]:
    best = champions(plays)
    if best[0].clock_ns >= SHORT_CLOCK_NS and not any(play.forfeit for play in plays):
        for game in dict.fromkeys(play.game for play in best):
            yield player(replace(game, clock_ns=SHORT_CLOCK_NS))


def evidence_from(player: Player, plays: Sequence[Play], under_load: str | None) -> Evidence:
    plays = [*plays, player(champions(plays)[0].game)]
    short = Deadline.after(SHORT_CLOCK_SECONDS).cut(on_short_clock(player, plays))
    return Evidence(plays, list(short), under_load)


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
        return {bot: evidence_from(timer.player(bot, limit_ns),
                                   own + counted(bot, played, plan, limit_ns),
                                   overhead.forfeit_under_load(played, bot))
                for bot, own in plays.items()}, played
