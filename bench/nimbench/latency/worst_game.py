"""Looks for one bot's worst game: in the fixed games, by a search, and under the harsher judge."""
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from nimbench.grade import ABOUT_AS_LONG, HALF_THE_CLOCK_NS
from nimbench.latency.evidence import Evidence
from nimbench.outcome import Coverage
from nimbench.outside.clock import CLOCK, Deadline
from nimbench.outside.tools import with_progress
from nimbench.play import GAME_NS, Game, Play, Player, clock_ns, is_forfeit
from nimbench.search.climb import search
from nimbench.search.fixed import Plan
from nimbench.worst import keep_worst, search_score

MOST_REPEATS = 4  # of the costliest game; a bot that moves at random may need a few to be as slow
MOST_HARSHER_GAMES = 200  # a fast bot has shown all that it will by then

# Beside one busy process, a bot with one thread gets as much CPU as that process, and a bot with
# two gets twice as much. This ratio lies between, and so shows that several threads are at work.
SEVERAL_THREADS_RATIO = 1.4
MOST_BUSY = 64  # only a bound on the work
LEAST_NS_TO_COUNT_THREADS = GAME_NS / 4  # a shorter play is not worth playing again for its threads


@dataclass(frozen=True)
class Seconds:
    """The most time for each step. The first two both count from the bot's first game."""
    fixed_games: float
    search: float
    harsher_search: float


def costliest_games(plays: Sequence[Play]) -> list[Game]:
    """Returns the games that the harsher judge must play.

    They are the costliest game, the game with the slowest turn, and the costliest game for each
    count of heaps.
    """
    costliest_first = sorted(plays, key=search_score, reverse=True)
    by_count_of_heaps: dict[int, Play] = {}
    for play in costliest_first:
        by_count_of_heaps.setdefault(len(play.game.start), play)
    slowest = max(plays, key=lambda play: play.slowest_turn_ns)
    chosen = costliest_first[0], slowest, *by_count_of_heaps.values()
    return list(dict.fromkeys(play.game for play in chosen))


def play_harsher(player: Player, game: Game) -> Play:
    """Returns a play under the harsher judge: with lag, and a busy process for each working thread.

    It begins with one busy process, and plays again with more if the bot got most of the CPU.
    """
    play = player(replace(game, is_harsher=True, busy=1))
    while not play.forfeit and play.clock_ns > LEAST_NS_TO_COUNT_THREADS:
        ratio = play.cpu_ns / max(play.load_ns, 1)
        if ratio <= SEVERAL_THREADS_RATIO or play.game.busy >= MOST_BUSY:
            break
        busy = max(round(play.game.busy * ratio), play.game.busy + 1)
        play = player(replace(play.game, busy=min(busy, MOST_BUSY)))
    return play


def with_harsher_replays(player: Player, harsher_plays: list[Play]) -> Player:
    """Returns a player that plays any game of half the clock again, under the harsher judge.

    Only that tells a bot that watches its clock from one that does a fixed amount of work. Those
    plays are added to `harsher_plays`, until one of them is a forfeit.
    """
    def play(game: Game) -> Play:
        played = player(game)
        is_long = played.clock_ns >= HALF_THE_CLOCK_NS and not played.forfeit
        if is_long and not any(map(is_forfeit, harsher_plays)):
            harsher_plays.append(play_harsher(player, game))
        return played

    return play


def play_and_search(title: str, name: str, player: Player, plan: Plan, plan_deadline: Deadline,
                    search_deadline: Deadline, most_games: int | None = None,
                    ) -> tuple[list[Play], int, Coverage]:
    """Plays the plan's games, which are called `name`, and then searches on from them.

    Returns the worst plays, how many games there were, and how far the plan got. A forfeit ends it.
    """
    began, planned = CLOCK.now(), len(plan.games)
    upcoming = islice(search(player, plan), most_games)

    def plays() -> Iterator[Play]:
        yield from with_progress(f"{title}, {name}",
                                 plan_deadline.at_least_one(islice(upcoming, planned)),
                                 plan_deadline, planned)
        yield from with_progress(f"{title}, search", search_deadline.as_many_as_fit(upcoming),
                                 search_deadline)

    kept, games = keep_worst(plays())
    seconds = (CLOCK.now() - began) / games * planned
    return kept, games, Coverage(name, min(games, planned), planned, seconds)


def repeat_costliest(player: Player, plays: Sequence[Play], deadline: Deadline) -> Iterator[Play]:
    """Yields further plays of the costliest game, until one is about as long."""
    costliest = max(plays, key=clock_ns)
    for _ in deadline.as_many_as_fit(range(MOST_REPEATS)):
        again = player(costliest.game)
        yield again
        if again.clock_ns >= ABOUT_AS_LONG * costliest.clock_ns:
            return


def find_worst_game(bot: str, player: Player, plan: Plan, seconds: Seconds,
                    limit: Deadline) -> Evidence:
    """Returns the bot's plays from every step.

    No new game begins after `limit`, but for the first. A game that has begun still gets its
    retries and its harsher replay.
    """
    harsher_plays: list[Play] = []
    plays, games, fixed = play_and_search(
        bot, "fixed games", with_harsher_replays(player, harsher_plays), plan,
        limit.within(seconds.fixed_games), limit.within(seconds.search))
    # Most of the time that is left is kept for the harsher judge, which a pass needs.
    plays += list(repeat_costliest(player, plays, limit.share(1 / 3)))
    if any(map(is_forfeit, plays + harsher_plays)):  # the harsher judge can show nothing worse
        return Evidence(plays + harsher_plays, games, [fixed])

    harsher_plan = replace(plan, games=costliest_games(plays))
    harsher = Coverage("games under the harsher judge", 0, len(harsher_plan.games))
    if not limit.passed:
        more, _, harsher = play_and_search(
            bot, harsher.name, partial(play_harsher, player), harsher_plan, limit,
            limit.within(seconds.harsher_search), MOST_HARSHER_GAMES)
        harsher_plays += more
    required = [fixed] if any(map(is_forfeit, harsher_plays)) else [fixed, harsher]
    return Evidence(plays + harsher_plays, games, required)
