"""Starts the bots again and again, with and without instruments."""
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import product
from statistics import median

from nimbench.outside import hyperfine
from nimbench.outside.clock import unpaused
from nimbench.outside.instruments import (Footprint, Start, first_turn_and_footprint,
                                          instruments_in, instrumented_start, system_calls)
from nimbench.outside.rounds import Rounds, interleave
from nimbench.outside.timer import Bots, Timer, open_timer, with_long_clock
from nimbench.outside.tools import Dirs, Failure, has_tool, say
from nimbench.play import HANDSHAKE_NS, WON_GAME, Game, Play, is_forfeit
from nimbench.startup.profile import Plays

FULL_STARTS, QUICK_STARTS = Rounds(200, 6, fewest_rounds=6), Rounds(15, 1, fewest_rounds=3)
# For the early turns, and for the whole runs.
FULL, QUICK = Rounds(30, 2, fewest_rounds=5), Rounds(5, 0.3, fewest_rounds=3)
NO_LIBC = "\0no libc"  # a label that no user's bot can have
PLAIN, INSTRUMENTED = "without instruments", "with instruments"
OPENING_TURNS = 12  # an opening is the first so many turns of a game


def whole_runs(dirs: Dirs, timer: Timer, bots: Iterable[str],
               rounds: Rounds) -> dict[str, list[float]]:
    """Returns the times from spawn to exit, of the bots that exit with status 0 after a game."""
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
    runs = interleave({bot: partial(run, bot) for bot in bots}, rounds, is_last=lambda ns: not ns)
    return {bot: ns for bot, ns in runs.items() if all(ns)}


def time_starts(dirs: Dirs, timer: Timer, bots: Iterable[str],
                rounds: Rounds) -> Mapping[tuple[str, str], list[Start]]:
    """Returns the starts by bot, with and without instruments. All share the same rounds."""
    def start(bot: str, kind: str) -> Start:
        if kind == INSTRUMENTED:
            return instrumented_start(timer, bot, folder)
        return Start(timer.opening(bot, with_long_clock()))  # so that a late OK is timed too

    keys = [(NO_LIBC, PLAIN), *product(bots, (PLAIN, INSTRUMENTED))]
    with instruments_in(dirs) as folder:
        return interleave({key: partial(start, *key) for key in keys}, rounds,
                          is_last=lambda each: is_forfeit(each.play))


def cold_start(timer: Timer, bot: str) -> tuple[Play, Footprint]:
    """Returns the very first start, under the judge's limits, and the bot's footprint at OK.

    If the OK came too late, the play is still a forfeit, but it has the time of that OK.
    """
    play, footprint = first_turn_and_footprint(timer, bot)
    if play.late_reply_ns and not play.startup_ns:
        play = replace(play, startup_ns=play.late_reply_ns)
        _, footprint = first_turn_and_footprint(timer, bot, with_long_clock())
    return play, footprint


def measure(dirs: Dirs, bots: Bots, quick: bool) -> tuple[dict[str, Plays], float]:
    """Returns each bot's samples, and the start-up time of a program that does nothing at all."""
    start_rounds, rounds = (QUICK_STARTS, QUICK) if quick else (FULL_STARTS, FULL)
    with open_timer(dirs, bots | {NO_LIBC: dirs.tool("floor-bare")}) as timer:
        # Before any other start can warm a cache. A bot that hangs then does so only once, too.
        first = {bot: unpaused(partial(cold_start, timer, bot)) for bot in bots}
        ready = [bot for bot, (play, _) in first.items() if play.startup_ns]
        starts = time_starts(dirs, timer, ready, start_rounds)
        working = [bot for bot in ready
                   if all(0 < each.play.startup_ns < HANDSHAKE_NS for each in starts[bot, PLAIN])]
        games = {bot: timer.play(bot, WON_GAME) for bot in working}
        openings = interleave({bot: partial(timer.opening, bot, with_long_clock(), OPENING_TURNS)
                               for bot in working if not games[bot].forfeit},
                              rounds, is_last=is_forfeit)
        traced = working if has_tool("strace", "system calls") else []
        calls = {bot: system_calls(dirs, timer, bot) for bot in traced}
        timed = working if has_tool("hyperfine", "whole runs") else []
        runs = whole_runs(dirs, timer, timed, rounds)
    plays = {bot: Plays(*first[bot], starts=[each.play for each in starts.get((bot, PLAIN), [])],
                        instrumented=starts.get((bot, INSTRUMENTED), []), game=games.get(bot),
                        openings=openings.get(bot, []), whole_runs_ns=runs.get(bot, []),
                        system_calls=calls.get(bot, {})) for bot in bots}
    return plays, median(each.play.startup_ns for each in starts[NO_LIBC, PLAIN])
