"""The Python end of tools/timer.c, which starts, times and stops every bot."""
import json
import os
import shlex
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from nimbench.excuse import with_replays
from nimbench.outside.cpus import CPUS, on_cpus
from nimbench.outside.tools import Dirs
from nimbench.play import (FLOOR, GAME_NS, MS, NIMBOT, SEATS, WON_GAME, Game, Heaps, Play, Player,
                           in_words)
from nimbench.text import printable

GRACE_MS = 250
TOOL_CLOCK_NS = 30_000 * MS  # an interpreter under valgrind needs many times the judge's limits

# Each BOT as the arena takes it, under the label that reports give it.
Bots = dict[str, str]
Json = dict[str, Any]


def baselines(dirs: Dirs) -> Bots:
    return {FLOOR: dirs.tool("floor"), NIMBOT: dirs.tool("nimbot")}


def with_users_bots(ours: Bots, names: Sequence[str]) -> Bots:
    """Each is labelled with its name, unless that label is taken."""
    return ours | {f"{name} (yours)" if name in ours else printable(name): name for name in names}


def unhurried(game: Game = WON_GAME) -> Game:
    """For a bot under instruments. The clocks that it is told stand still."""
    return replace(game, clock_ns=TOOL_CLOCK_NS)


def positions_in(record: Json) -> Iterator[Heaps]:
    """Before each move, and after the last."""
    heaps = list(record["heaps"])
    yield tuple(heaps)
    for move in record["moves"]:
        heaps[move["heap"] - 1] -= move["take"]
        yield tuple(heaps)


def play_from(game: Game, line: str, seen: Json) -> Play:
    record, seat = json.loads(line), SEATS.index(game.seat)
    startup_ns = record["startup_ns"][seat]
    turns_ns = [move["ns"] for move in record["moves"][seat::2]]
    is_late, stderr = seen.pop("is_late") and not startup_ns, seen.pop("stderr")
    cause = record.get("forfeit", {}).get("cause")
    if cause and startup_ns:
        turns_ns.append(record["clock_ns"][seat] - sum(turns_ns))
    if is_late and record["reason"] == "no_handshake":
        cause += "; is its start that slow, or is a flush missing?"
    if stderr:
        cause += f"; its stderr ends: {stderr}"
    return Play(game, startup_ns, turns_ns, list(positions_in(record))[seat::2][:len(turns_ns)],
                cause, timed_out=is_late or record["reason"] == "timeout", record=line, **seen)


class Timer:
    def __init__(self, process: "subprocess.Popen[bytes]", labels: Sequence[str]) -> None:
        assert process.stdin and process.stdout
        self.pid, self.requests, self.answers = process.pid, process.stdin, process.stdout
        self.labels, self.unread = list(labels), b""
        self.game = WON_GAME  # the last that was begun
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

    def ask(self, *words: object) -> Play:
        self.requests.write(os.fsencode(shlex.join(map(str, words))) + b"\0")
        return play_from(self.game, self.receive(), json.loads(self.receive()))

    def begin(self, request: str, bot: str, game: Game, *more: str) -> Play:
        self.game = game
        return self.ask(request, self.labels.index(bot), in_words(game.start), game.number,
                        game.opponent, game.seed, game.clock_ns // MS, game.idle_ns, *more)

    def play(self, bot: str, game: Game) -> Play:
        return self.begin("play", bot, game)

    def player(self, bot: str, max_clock_ns: float = GAME_NS) -> Player:
        return with_replays(partial(self.play, bot), max_clock_ns)

    def greet(self, bot: str, game: Game = WON_GAME, tool: Sequence[str] = (),
              environment: Mapping[str, str] | None = None) -> Play:
        """Holds the bot after its OK, until `finish`. Raises Forfeit if it says none."""
        settings = [f"{name}={value}" for name, value in (environment or {}).items()]
        return self.begin("greet", bot, game, *settings, "--", *tool).unless_forfeited()

    def finish(self, turns: int = 0, grace_ms: int = GRACE_MS) -> Play:
        """Lets the held bot play at most so many turns."""
        return self.ask("finish", turns, grace_ms)

    def time_startup(self, bot: str) -> int:
        self.greet(bot)
        return self.finish().startup_ns

    @contextmanager
    def on_cpus(self, count: int) -> Iterator[None]:
        """Confines the timer and its bots, and keeps this process out of their caches if it can."""
        with on_cpus(CPUS[:count], self.pid), on_cpus(CPUS[count:] or CPUS):
            yield


@contextmanager
def timer_for(dirs: Dirs, bots: Bots) -> Iterator[Timer]:
    with subprocess.Popen([dirs.tool("timer"), *bots.values()], bufsize=0, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as process:
        try:
            yield Timer(process, list(bots))
        finally:
            process.terminate()  # ends any wait for a bot, which the timer then kills
