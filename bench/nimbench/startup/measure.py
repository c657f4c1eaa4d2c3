"""Starts the bots again and again, with and without instruments."""
from collections.abc import Iterable
from functools import partial
from statistics import median

from nimbench.outside import hyperfine
from nimbench.outside.clock import unpaused
from nimbench.outside.instruments import (Start, first_turn_and_footprint, instruments_in,
                                          marked_start, system_calls)
from nimbench.outside.rounds import Effort, interleave
from nimbench.outside.timer import Bots, Timer, timer_for, unhurried
from nimbench.outside.tools import Dirs, Failure, has_tool, say
from nimbench.play import HANDSHAKE_NS, WON_GAME, Game, is_forfeit
from nimbench.startup.profile import Plays

# For the starts, and for each of the later steps.
FULL = Effort(200, seconds=6, fewest_rounds=6), Effort(30, seconds=2, fewest_rounds=5)
QUICK = Effort(15, seconds=1, fewest_rounds=3), Effort(5, seconds=0.3, fewest_rounds=3)
BARE = "\0no libc"  # a label that no user's bot can have
OPENING_TURNS = 12


def whole_runs(dirs: Dirs, timer: Timer, bots: Iterable[str],
               effort: Effort) -> dict[str, list[float]]:
    """From spawn to exit, for those that exit with status 0 when the game is over."""
    def run(bot: str) -> float:
        try:
            # The timer gives up on a bot that lingers far sooner than hyperfine would.
            if not timer.opening(bot, Game((1,))).clean:
                raise Failure(hyperfine.UNCLEAN)
            command = hyperfine.with_stdin(dirs, timer.commands[bot], game, 2 * HANDSHAKE_NS / 1e9)
            return hyperfine.time_runs(dirs, command, 1, timer.run)[0]
        except Failure as failure:
            say(f"note: no whole run for {bot}: {failure}")
            return 0

    game = dirs.scratch / "shortest-game"
    game.write_text(timer.shortest_game)
    runs = interleave({bot: partial(run, bot) for bot in bots}, effort, is_last=lambda ns: not ns)
    return {bot: ns for bot, ns in runs.items() if all(ns)}


def measure(dirs: Dirs, bots: Bots, quick: bool) -> tuple[dict[str, Plays], float]:
    """Each bot's plays, and the start-up of a program that does nothing at all."""
    def start(bot: str, is_marked: bool) -> Start:
        return marked_start(timer, bot, folder) if is_marked else Start(timer.opening(bot))

    starts_effort, effort = QUICK if quick else FULL
    with (timer_for(dirs, bots | {BARE: dirs.tool("floor-bare")}) as timer,
          instruments_in(dirs) as folder):
        # Before any other start can warm a cache. A bot that hangs then does so only once, too.
        first = {bot: unpaused(partial(first_turn_and_footprint, timer, bot)) for bot in bots}
        greeted = [bot for bot, (play, _) in first.items() if play.startup_ns]
        kinds = [(BARE, False), *((bot, marks) for bot in greeted for marks in (False, True))]
        starts: dict[tuple[str, bool], list[Start]] = interleave(
            {kind: partial(start, *kind) for kind in kinds}, starts_effort,
            is_last=lambda each: is_forfeit(each.play))
        games = {bot: [timer.play(bot, WON_GAME)] for bot in greeted
                 if not starts[bot, False][-1].play.forfeit}
        openings = interleave({bot: partial(timer.opening, bot, unhurried(), OPENING_TURNS)
                               for bot, (game,) in games.items() if not game.forfeit},
                              effort, is_last=is_forfeit)
        traced = games if has_tool("strace", "system calls") else {}
        calls = {bot: system_calls(dirs, timer, bot) for bot in traced}
        runs = whole_runs(dirs, timer, games if has_tool("hyperfine", "whole runs") else {}, effort)
    return {bot: Plays(*first[bot], [each.play for each in starts.get((bot, False), [])],
                       starts.get((bot, True), []), games.get(bot, []), openings.get(bot, []),
                       runs.get(bot, []), calls.get(bot, {}))
            for bot in bots}, median(each.play.startup_ns for each in starts[BARE, False])
