"""Whether NEW is a regression: the rows of the table, and the outcome that follows from them."""
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from nimbench.compare.evidence import (NEW, OLD, Evidence, Pair, PairsByGame, PlaysByBot, by_game,
                                       finished, pairs_in, played_alike)
from nimbench.compare.rows import (FEWEST_PAIRS, FORFEITS, MEAN_GAME, SAME, SLOWER, START_UP,
                                   UNCLEAR, WORST_GAME, Row, forfeit_row, game_row, instruction_row,
                                   turn_and_start_rows)
from nimbench.compare.suspects import (SUSPECT_GAP_NS, confirmed_games, games_that_raise_the_worst,
                                       undecided_games, worst_games)
from nimbench.grade import SLOW_START_NS
from nimbench.outcome import Coverage, Outcome, outcome_of
from nimbench.play import Game, Play
from nimbench.worst import Worst, worst_of

# A fixed amount of work takes the same CPU time under load, give or take a few percent. So a bot
# that finishes with less than this share of its usual CPU time has stopped by the clock.
CLOCK_WATCHERS_CPU_SHARE = 0.9


@dataclass(frozen=True)
class Verdict:
    rows: list[Row]
    screened: Coverage
    undecided: list[Game]  # the suspects that are neither confirmed nor cleared
    confirmed: PairsByGame
    finished_by_new: int  # how many of the fixed games' pairs NEW played to the end
    seconds_needed: float  # a guess at the time that would decide the run
    worst: dict[str, Worst]
    worst_game: Game | None  # NEW's, by its mean; None if no pair was finished
    alike: list[Game]  # the games that both play alike
    only_won_by: dict[str, int]  # by bot, how many fixed games it won and the other lost
    both_watch_the_clock: bool

    @property
    def is_clock_lower(self) -> bool:
        """Whether the whole interval of the clock used lies below OLD's.

        A row with too few pairs has no interval: its two ends are equal.
        """
        return any(row.name == MEAN_GAME and row.ratio and row.ratio.low < row.ratio.high < 1
                   for row in self.rows)

    @property
    def has_slow_start(self) -> bool:
        """Whether `latency` would warn of NEW's start-up."""
        return self.worst[NEW].startup_ns >= SLOW_START_NS

    @property
    def regressions(self) -> list[Row]:
        """The rows that fail the run.

        The judge charges whole games, so a slower turn or start-up is forgiven if the clock used
        fell. Nor does it fail a run that was cut short, in whose other games the clock might fall.
        A start-up that `latency` would warn of is never forgiven.
        """
        slower = [row for row in self.rows if row.verdict == SLOWER]
        if self.screened.is_complete and not self.is_clock_lower:
            return slower
        never_forgiven = [MEAN_GAME, WORST_GAME, FORFEITS]
        if self.has_slow_start:
            never_forgiven.append(START_UP)
        return [row for row in slower if row.name in never_forgiven]

    @property
    def undecided_rows(self) -> list[Row]:
        """The rows that are unclear, though NEW's time is higher by SUSPECT_GAP_NS or more."""
        return [row for row in self.rows
                if row.verdict == UNCLEAR and row.unit == "ns"
                and row.new - row.old >= SUSPECT_GAP_NS]

    @property
    def has_too_few_pairs(self) -> bool:
        """Whether NEW finished too few plays for any row to show a change."""
        return self.finished_by_new < FEWEST_PAIRS

    @property
    def outcome(self) -> Outcome:
        is_complete = self.screened.is_complete and not (
            self.undecided or self.undecided_rows or self.has_too_few_pairs)
        return outcome_of(bool(self.regressions), is_complete)


def unpaired_plays(evidence: Evidence) -> dict[str, list[Play]]:
    """Returns each bot's plays outside the rounds: those of its search, and any crash under load.

    A time-out under load is no fault here, since that pair only shows whether a bot watches its
    clock.
    """
    plays = {bot: list(evidence.searched.get(bot, [])) for bot in (OLD, NEW)}
    for bot, play in zip((OLD, NEW), evidence.loaded or ()):
        if play.forfeit and not play.timed_out:
            plays[bot].append(play)
    return plays


def one_pair_a_round(evidence: Evidence) -> list[Pair]:
    """Returns a pair of each fixed game from each whole round, so that all games weigh the same."""
    return [played[game][0] for played in evidence.rounds
            if all(game in played for game in evidence.games) for game in evidence.games]


def worst_game_row(pairs: Sequence[Pair]) -> list[Row]:
    """Returns the row that compares each bot's highest mean in any game, if a pair was finished.

    Every play weighs the same here, so that a suspect's replays can clear it. A confirmed game
    that raises the worst makes the row slower, whatever its interval.
    """
    raising = games_that_raise_the_worst(pairs)
    games = list(dict.fromkeys([*worst_games(pairs, OLD), *worst_games(pairs, NEW), *raising]))
    return [replace(row, verdict=SLOWER) if raising else row
            for row in game_row(WORST_GAME, [by_game(pairs)], games, max)]


def rows_of(evidence: Evidence, unpaired: PlaysByBot) -> list[Row]:
    pairs = pairs_in(evidence.rounds)
    rows = list(turn_and_start_rows(one_pair_a_round(evidence)))
    if all(evidence.counts):
        rows.append(instruction_row(*evidence.counts))
    # The mean is of the fixed games only, since the others were chosen for being slow for one bot.
    rows += game_row(MEAN_GAME, evidence.rounds, evidence.games, fmean)
    rows += worst_game_row(pairs)
    forfeits = forfeit_row(pairs, unpaired)
    if forfeits.old or forfeits.new:
        rows.append(forfeits)
    if evidence.screened.is_complete:
        return rows
    # A change may lie in a game that was not played.
    return [replace(row, verdict=UNCLEAR) if row.verdict == SAME else row for row in rows]


def both_watch_the_clock(loaded: Pair, pairs: Sequence[Pair]) -> bool:
    """Returns whether each bot made do with less CPU time when a busy process took half of it."""
    unloaded = [pair for pair in pairs if pair.game == replace(loaded.game, busy=0)]

    def watches(bot: str) -> bool:
        usual_ns = min(pair.play_of(bot).cpu_ns for pair in unloaded)
        play = loaded.play_of(bot)
        return not play.forfeit and play.cpu_ns < CLOCK_WATCHERS_CPU_SHARE * usual_ns

    return watches(OLD) and watches(NEW)


def verdict_of(evidence: Evidence) -> Verdict:
    pairs = pairs_in(evidence.rounds)
    unpaired = unpaired_plays(evidence)
    worst = {}
    for bot in OLD, NEW:
        plays = [*unpaired[bot], *(pair.play_of(bot) for pair in pairs)]
        games = max(len({play.game for play in plays}), evidence.screened.played)
        worst[bot] = worst_of(plays, games, evidence.screened.planned)
    one_won = [pair for pair in finished(pairs_in(evidence.rounds[:1]))
               if pair.old.won != pair.new.won]
    alike = played_alike(one_pair_a_round(evidence))
    return Verdict(
        rows=rows_of(evidence, unpaired),
        screened=evidence.screened,
        undecided=undecided_games(pairs),
        confirmed=confirmed_games(pairs),
        finished_by_new=sum(not pair.new.forfeit for played in evidence.rounds
                            for game in evidence.games for pair in played.get(game, [])),
        seconds_needed=max(evidence.screened.seconds, evidence.seconds_allowed),
        worst=worst,
        worst_game=next(iter(worst_games(pairs, NEW)), None),
        alike=list(dict.fromkeys(pair.game for pair in alike)),
        only_won_by={bot: sum(pair.play_of(bot).won for pair in one_won) for bot in (OLD, NEW)},
        both_watch_the_clock=bool(evidence.loaded and both_watch_the_clock(evidence.loaded, pairs)))
