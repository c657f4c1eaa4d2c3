"""The Python end of tools/timer.c, which starts, times and stops every bot."""
import json
import os
import shlex
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from nimbench.outside.clock import CLOCK, NEVER, unpaused
from nimbench.outside.cpus import BOTS_CPU, CPUS, drop_real_time_policy, on_cpus
from nimbench.outside.tools import Command, Dirs, Failure
from nimbench.play import FLOOR, MS, NIMBOT, SEATS, WON_GAME, Game, Heaps, Play, in_words
from nimbench.text import printable

GRACE_MS = 250  # for a bot to exit after FINISH, as in the arena
LATE_WAIT_SECONDS = 10  # for a reply that has missed its limit, as in the arena
TOOL_CLOCK_NS = 30_000 * MS  # an interpreter under valgrind needs many times the judge's limits

# Each BOT as the arena takes it, under the label that reports give it.
Bots = dict[str, str]
Json = dict[str, Any]


def baselines(dirs: Dirs) -> Bots:
    return {FLOOR: dirs.tool("floor"), NIMBOT: dirs.tool("nimbot")}


def with_users_bots(ours: Bots, names: Sequence[str]) -> Bots:
    """Returns our bots and the user's. Each is labelled with its name, unless that is taken."""
    return ours | {f"{name} (yours)" if name in ours else printable(name): name for name in names}


def with_long_clock(game: Game = WON_GAME) -> Game:
    """Returns the game with limits that instruments fit in. The clocks in TURN then stand still."""
    return replace(game, limit_ns=TOOL_CLOCK_NS)


def positions_in(record: Json) -> Iterator[Heaps]:
    """Yields the heaps before each move of a recorded game, and after the last."""
    heaps = list(record["heaps"])
    yield tuple(heaps)
    for move in record["moves"]:
        heaps[move["heap"] - 1] -= move["take"]
        yield tuple(heaps)


def play_from(game: Game, line: str, observed: Json) -> Play:
    """Returns the bot's play, from the game's line for a record and what else the timer saw."""
    record, seat = json.loads(line), SEATS.index(game.seat)
    startup_ns = record["startup_ns"][seat]
    turns_ns = [move["ns"] for move in record["moves"][seat::2]]
    is_late, stderr = observed.pop("is_late") and not startup_ns, observed.pop("stderr")
    forfeit = record.get("forfeit", {})
    cause = forfeit.get("cause")
    if cause and startup_ns:
        turns_ns.append(record["clock_ns"][seat] - sum(turns_ns))
    if stderr:
        cause += f"; its stderr ends: {stderr}"
    positions = list(positions_in(record))[seat::2][:len(turns_ns)]
    return Play(game, startup_ns, turns_ns, positions, cause,
                timed_out=is_late or record["reason"] == "timeout",
                was_examined=forfeit.get("examined", False),
                late_reply_ns=forfeit.get("late_ns", 0),
                won=record["winner"] == game.seat,
                opponent_ns=record["clock_ns"][1 - seat], record=line, **observed)


class Timer:
    def __init__(self, process: "subprocess.Popen[bytes]", labels: Sequence[str]) -> None:
        assert process.stdin and process.stdout
        self.pid, self.requests, self.answers = process.pid, process.stdin, process.stdout
        self.labels, self.unread = list(labels), b""
        self.game = WON_GAME  # the last that was begun
        self.time_limit = NEVER  # the run's, which cuts short the wait for a late reply
        self.shortest_game = self.receive()
        # For hyperfine, which starts its commands itself.
        self.commands = {label: shlex.split(self.receive()) for label in labels}

    def receive(self) -> str:
        while b"\0" not in self.unread:
            if not (more := self.answers.read(1 << 16)):
                raise SystemExit(2)  # the timer has said why
            self.unread += more
        message, _, self.unread = self.unread.partition(b"\0")
        return message.decode(errors="surrogateescape")

    def ask(self, *words: object) -> str:
        self.requests.write(os.fsencode(shlex.join(map(str, words))) + b"\0")
        return self.receive()

    def ask_for_play(self, *words: object) -> Play:
        line, observed = self.ask(*words), json.loads(self.receive())
        if observed.pop("was_paused"):
            CLOCK.note_pause()
        return play_from(self.game, line, observed)

    def begin(self, request: str, bot: str, game: Game, *more: str) -> Play:
        self.game = game
        busy_before_ok = 0 if game.is_harsher else game.busy
        late_wait_ms = max(round(1000 * self.time_limit.within(LATE_WAIT_SECONDS).seconds_left), 1)
        return self.ask_for_play(request, self.labels.index(bot), in_words(game.start), game.number,
                                 game.built_in, game.seed, game.limit_ns // MS, game.lag_ms,
                                 game.idle_ns, busy_before_ok, game.busy, late_wait_ms, *more)

    def play(self, bot: str, game: Game) -> Play:
        return unpaused(lambda: self.begin("play", bot, game))

    def start(self, bot: str, game: Game = WON_GAME, tool: Sequence[str] = (),
              environment: Mapping[str, str] | None = None) -> Play:
        """Returns the play up to OK, and holds the bot there until `finish`."""
        settings = [f"{name}={value}" for name, value in (environment or {}).items()]
        return self.begin("start", bot, game, *settings, "--", *tool)

    def finish(self, started: Play, turns: int = 0, grace_ms: int = GRACE_MS) -> Play:
        """Returns the play after the held bot has made at most so many turns, and ends it."""
        return started if started.forfeit else self.ask_for_play("finish", turns, grace_ms)

    def opening(self, bot: str, game: Game = WON_GAME, turns: int = 0) -> Play:
        return self.finish(self.start(bot, game), turns)

    def run(self, command: Command) -> None:
        """Runs a command on the bots' CPU. What it leaves running is killed, even if we are."""
        if cause := self.ask("run", *command):
            raise Failure(f"{command[0]} {cause}")


@contextmanager
def open_timer(dirs: Dirs, bots: Bots) -> Iterator[Timer]:
    """Yields a timer, on one CPU with its bots. This process moves to the others, if any."""
    with subprocess.Popen([dirs.tool("timer"), *bots.values()], bufsize=0, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as process:
        try:
            timer = Timer(process, list(bots))
            os.sched_setaffinity(timer.pid, [BOTS_CPU])
            drop_real_time_policy(timer.pid)
            with on_cpus(CPUS[:-1] or CPUS):
                yield timer
        finally:
            process.terminate()  # ends any wait for a bot, which the timer then kills
