"""The steps of a `compare` run: screen every game, replay the suspects, and refine the figures."""
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from nimbench.compare.evidence import (COUNTS_NEEDED, NEW, OLD, Evidence, Pair, PairsByGame,
                                       PlaysByBot, by_game, finished, pairs_in, played_alike)
from nimbench.compare.rows import (FEWEST_PAIRS, LEAST_GAME_CHANGE_NS, SLOWER, THRESHOLD,
                                   forfeit_row)
from nimbench.compare.suspects import (games_that_raise_the_worst, is_suspect, mean_ns,
                                       undecided_games, worst_games)
from nimbench.grade import with_retries
from nimbench.outcome import MOST_SECONDS_A_BOT, Coverage
from nimbench.outside.callgrind import count_instructions
from nimbench.outside.clock import CLOCK, NEVER, Deadline
from nimbench.outside.rounds import one_round
from nimbench.outside.timer import Timer
from nimbench.outside.tools import Dirs, Failure, with_progress
from nimbench.play import MS, Game, Play, Player, clock_ns, is_forfeit
from nimbench.search.climb import search
from nimbench.search.fixed import Plan
from nimbench.worst import best_per_game, search_score

Players = Mapping[str, Player]  # OLD and NEW

# The shares and counts here are choices. More of each would show smaller or rarer changes, and keep
# the user waiting longer.
REFINING_SHARE = 0.6  # of the time left after screening; the rest is for the suspects that it finds
SEARCH_SHARE = 1 / 6  # of the time for refining, for each bot's search
WORST_GAMES_SHARE = 2 / 3  # of what is left of it, for the worst games; a round gets the rest
# So many of a search's costliest games are played in pairs, if they cost this many times as much
# as the bot's costliest fixed game. A smaller gain may be only noise.
MOST_CANDIDATES, CANDIDATE_FACTOR = 2, 1.05
# A subsample that has no pair of the worst game widens the row's interval. With four pairs more
# than a row needs, that happens in under one run in a hundred.
WORST_GAME_PAIRS = FEWEST_PAIRS + 4
LEAST_LOADED_NS = 20 * MS  # a busy process may never get the CPU during a shorter game


@dataclass(frozen=True)
class Limits:
    """The limits on time stop slow bots, and the limits on counts stop fast ones."""
    seconds: float  # for the whole run
    refining_seconds: float  # for the games that a pass does not need
    counting_seconds: float  # for the counts of instructions
    most_pairs: int  # for refining; the statistics take longer than the games of a fast bot
    most_searched: int  # for each bot


# Choices, which keep a default run of two fast bots under two minutes. The counting has time for
# a Python bot, which starts slowly under valgrind.
DEFAULT_LIMITS = Limits(2 * MOST_SECONDS_A_BOT, refining_seconds=80, counting_seconds=90,
                        most_pairs=4000, most_searched=400)
# --quick promises 40 s. That leaves 10 s to compile the bots and for the statistics.
QUICK_LIMITS = Limits(30, refining_seconds=30, counting_seconds=0, most_pairs=1000,
                      most_searched=100)


def limits_for(seconds: float | None, quick: bool) -> Limits:
    """Returns the limits that --seconds and --quick set."""
    limits = QUICK_LIMITS if quick else DEFAULT_LIMITS
    if seconds is None:
        return limits
    return replace(limits, seconds=seconds, refining_seconds=seconds)


def play_pair(players: Players, game: Game) -> Pair:
    plays = one_round({bot: partial(player, game) for bot, player in players.items()})
    return Pair(plays[OLD], plays[NEW])


def play_into(current: PairsByGame, players: Players, games: Iterable[Game], title: str,
              deadline: Deadline) -> None:
    """Adds a pair of each game to the current round, for as long as the deadline allows."""
    for game in with_progress(title, deadline.as_many_as_fit(games), deadline):
        current.setdefault(game, []).append(play_pair(players, game))


def screen(players: Players, games: Sequence[Game], most_kept: int,
           limit: Deadline) -> tuple[PairsByGame, Coverage]:
    """Returns the first round, of one pair for each game, and how far it got.

    A file can hold thousands of starts. Past `most_kept`, a pair is kept only if it has a
    suspect, a forfeit, or OLD's costliest play so far.
    """
    began, screened = CLOCK.now(), 0
    olds_costliest_ns = 0
    first: PairsByGame = {}
    pairs = limit.at_least_one(play_pair(players, game) for game in games)
    for screened, pair in enumerate(with_progress("fixed games", pairs, limit, len(games)), 1):
        if (screened <= most_kept or is_suspect([pair]) or any(map(is_forfeit, pair))
                or pair.old.clock_ns > olds_costliest_ns):
            first[pair.game] = [pair]
        olds_costliest_ns = max(olds_costliest_ns, pair.old.clock_ns)
    seconds = (CLOCK.now() - began) / screened * len(games)
    return first, Coverage("fixed games", screened, len(games), seconds)


def suspects_to_replay(rounds: Sequence[PairsByGame], searched: PlaysByBot) -> Iterator[Game]:
    """Yields the next suspect to replay, again and again, as the caller adds to `rounds`.

    It ends when there is none, or when NEW has failed whatever the others might show.
    """
    while True:
        pairs = pairs_in(rounds)
        undecided = undecided_games(pairs)
        if (not undecided or games_that_raise_the_worst(pairs)
                or forfeit_row(pairs, searched).verdict == SLOWER):
            return
        yield undecided[0]


def worst_games_to_replay(pairs: Sequence[Pair]) -> list[Game]:
    """Returns each bot's worst games, each as often as it lacks pairs for the worst-game row.

    There are none if the two bots' worst games are too close for that row to call a change. Nor is
    a slow opponent worth the wait.
    """
    played, olds, news = by_game(finished(pairs)), worst_games(pairs, OLD), worst_games(pairs, NEW)
    if not played:
        return []
    lower_ns, higher_ns = sorted((mean_ns(played[olds[0]], OLD), mean_ns(played[news[0]], NEW)))
    if higher_ns - lower_ns < max(THRESHOLD * lower_ns, LEAST_GAME_CHANGE_NS):
        return []
    games = dict.fromkeys(game for both in zip(news, olds) for game in both if not game.pace_ms)
    return [game for game in games for _ in range(WORST_GAME_PAIRS - len(played[game]))]


def search_both(players: Players, plan: Plan, pairs: Sequence[Pair], limits: Limits,
                deadline: Deadline) -> tuple[PlaysByBot, list[Game]]:
    """Returns the plays of each bot's own search, and the games from them that both should play."""
    seconds = SEARCH_SHARE * deadline.seconds_left
    searched: dict[str, list[Play]] = {}
    candidates: list[Play] = []
    for bot in OLD, NEW:
        earlier, own_deadline = [pair.play_of(bot) for pair in pairs], deadline.within(seconds)
        plays = islice(search(players[bot], replace(plan, games=[]), earlier), limits.most_searched)
        searched[bot] = list(with_progress(f"{bot}, search", own_deadline.as_many_as_fit(plays),
                                           own_deadline))
        least_score = CANDIDATE_FACTOR * max(map(search_score, earlier))
        candidates += filter(is_forfeit, searched[bot])
        candidates += (play for play in best_per_game(searched[bot])[:MOST_CANDIDATES]
                       if search_score(play) > least_score)
    return searched, list(dict.fromkeys(play.game for play in candidates))


def beside_a_busy_process(players: Players, pairs: Sequence[Pair]) -> Pair | None:
    """Returns a pair of the game that is costliest for both, under load; None if it is short."""
    quicker_of_each_pair = [min(pair, key=clock_ns) for pair in pairs]
    costliest = max(quicker_of_each_pair, key=search_score)
    if costliest.clock_ns < LEAST_LOADED_NS:
        return None
    return play_pair(players, replace(costliest.game, busy=1))


def instruction_counts(dirs: Dirs, timer: Timer, pairs: Sequence[Pair],
                       deadline: Deadline) -> list[list[float]]:
    """Returns each bot's counts in the longest game that both play alike, if there is time."""
    comparable = played_alike(pairs) or finished(pairs)
    if not comparable or deadline.passed:
        return [[], []]
    longest = max(comparable, key=lambda pair: min(len(play.turns_ns) for play in pair))
    game = replace(longest.game, pace_ms=0)
    return count_instructions(dirs, timer, game, COUNTS_NEEDED, deadline)


def measure(dirs: Dirs, timer: Timer, plan: Plan, limits: Limits) -> Evidence:
    timer.time_limit = limit = Deadline.after(limits.seconds)
    players = {bot: with_retries(partial(timer.play, bot)) for bot in (OLD, NEW)}

    most_kept = limits.most_pairs // 3  # so that there is room for three rounds
    first, screened = screen(players, plan.games, most_kept, limit)
    pairs = pairs_in([first])
    if not any(old.startup_ns for old, _ in pairs):
        raise Failure(f"{OLD} never said OK: {pairs[0].old.forfeit}")
    # A slow opponent takes a second of waiting, so only a suspect meets one again.
    games = [game for game in plan.games[:min(screened.played, most_kept)] if not game.pace_ms]
    if not screened.is_complete:
        return Evidence([first], games, screened, {}, None, [[], []], limits.seconds)

    rounds: list[PairsByGame] = [first, {}]
    searched: PlaysByBot = {}
    loaded = None

    def replay_suspects() -> None:
        play_into(rounds[-1], players, suspects_to_replay(rounds, searched), "suspects", limit)

    replay_suspects()
    refining = limit.share(REFINING_SHARE).within(limits.refining_seconds)
    if finished(pairs) and not refining.passed:
        loaded = beside_a_busy_process(players, finished(pairs))
        searched, candidates = search_both(players, plan, finished(pairs), limits, refining)
        # NEW's forfeit could fail the run, so OLD meets that game even if the time is up.
        forfeited = [play.game for play in searched[NEW] if play.forfeit]
        play_into(rounds[-1], players, forfeited, "the game that NEW forfeited", NEVER)
        play_into(rounds[-1], players, [game for game in candidates if game not in forfeited],
                  "games from the searches", limit)
        replay_suspects()
    while not refining.passed and len(pairs_in(rounds)) + len(games) <= limits.most_pairs:
        play_into(rounds[-1], players, worst_games_to_replay(pairs_in(rounds)), "worst games",
                  refining.share(WORST_GAMES_SHARE))
        play_into(rounds[-1], players, [game for game in games if game not in rounds[-1]],
                  f"round {len(rounds)}", refining)
        rounds.append({})
        replay_suspects()
    counts = instruction_counts(dirs, timer, pairs, limit.within(limits.counting_seconds))
    return Evidence(rounds, games, screened, searched, loaded, counts, limits.seconds)
