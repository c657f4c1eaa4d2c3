"""Has the two bots play games in pairs, and judges nothing."""
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nimbench.compare.verdict import NEW, OLD, Evidence, Pair, forfeited_alone, played_alike
from nimbench.outside.callgrind import count_instructions
from nimbench.outside.timer import Timer
from nimbench.outside.tools import Dirs, Failure, counting
from nimbench.play import Game, Play, Player
from nimbench.rounds import Deadline
from nimbench.search.climb import variations
from nimbench.search.first import Plan
from nimbench.worst import by_cost

FEWEST_PAIRS = 12  # so many forfeits by one bot alone are no chance
FINALISTS = 2  # of each bot's costliest games, beside one that it forfeited


@dataclass(frozen=True)
class Limits:
    seconds: float  # in all; only slow bots need so long
    stage_seconds: float  # for which fast bots go on repeating some games


FULL, QUICK = Limits(240, 5), Limits(30, 0.5)


def in_pairs(players: Sequence[Player], games: Sequence[Game], fewest: int,
             seconds: float = 0) -> Iterator[Pair]:
    """Whole rounds of the games, for at least so many pairs and seconds."""
    rng, enough, count = random.Random(1), Deadline.after(seconds), 0
    while count < fewest or not enough.passed:
        for game in games:
            plays = {side: players[side](game) for side in rng.sample(range(2), 2)}
            yield Pair(plays[0], plays[1])
        count += len(games)


def finalists(plays: Sequence[Play]) -> list[Game]:
    ranked = by_cost(play for play in plays if play.forfeit)[:1] + by_cost(plays)[:FINALISTS]
    return [play.game for play in ranked]


def telling(pairs: Sequence[Pair]) -> Sequence[Pair]:
    """A game that both forfeit shows no change, and as the worst game it would hide the others."""
    return [pair for pair in pairs if not all(own.forfeit for own in pair)] or pairs


def measure(dirs: Dirs, timer: Timer, plan: Plan, limits: Limits) -> Evidence:
    """Each stage may take a share of the time that is left."""
    deadline = Deadline.after(limits.seconds)
    players = timer.player(OLD), timer.player(NEW)

    def pairs(share: float, games: Sequence[Game], fewest: int, seconds: float = 0) -> list[Pair]:
        played = in_pairs(players, list(dict.fromkeys(games)), fewest, seconds)
        return list(counting("both", deadline.share(share).cut(played)))

    with timer.on_cpus(1):
        fixed = pairs(0.4, plan.games, FEWEST_PAIRS, limits.stage_seconds)
        if not any(old.startup_ns for old, _ in fixed):
            raise Failure(f"{OLD} never said OK: {fixed[0].old.forfeit}")
        searched, chosen = [], []
        for bot, player, own in zip((OLD, NEW), players, zip(*telling(fixed))):
            found = list(counting(bot, deadline.share(0.15).cut(variations(player, plan, own))))
            searched.append(found)
            chosen.append(finalists([*own, *found]))
        # Luck had a part in choosing them, so both play them before each one's worst is picked.
        # NEW's come first, in case the time runs out.
        crossed = pairs(0.3, [*chosen[1], *chosen[0]], fewest=1)
        olds, news = forfeited_alone([*crossed, *fixed])
        games = news[:1] + olds[:1] + [by_cost(own)[0].game for own in zip(*telling(crossed))]
        fresh = pairs(0.7, games, FEWEST_PAIRS * len(set(games)), limits.stage_seconds / 2)
    longest = max(played_alike(fixed) or fixed,
                  key=lambda pair: min(len(own.turns_ns) for own in pair))
    return Evidence(fixed, searched, crossed, fresh,
                    count_instructions(dirs, timer, (OLD, NEW), longest.old.game, deadline))
