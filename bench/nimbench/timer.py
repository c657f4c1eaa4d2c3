"""The Python end of tools/timer.c, which starts, times and stops every bot."""
import json
import os
import shlex
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from nimbench.tools import CPUS, Dirs, on_cpus, printable, say

FLOOR, NIMBOT = "floor", "nimbot"
GAME_NS, HANDSHAKE_NS = 1e9, 3e9  # the judge's limits
LONGEST_GAME = "50 50"  # lost for the first player, who can last 50 turns
WON_GAME = "50 49"  # as long for a bot that wins it, however it plays when lost
FIRST, SECOND = SEATS = "first", "second"
ALL_TURNS = 50
GRACE_MS = 250
TOOL_LIMIT_MS = 30_000  # an interpreter under valgrind needs many times the judge's limits

# Each BOT as the arena takes it, under the label that reports give it.
Bots = dict[str, str]


def baselines(dirs: Dirs) -> Bots:
    return {FLOOR: dirs.tool("floor"), NIMBOT: dirs.tool("nimbot")}


def with_users_bots(ours: Bots, names: Sequence[str]) -> Bots:
    """Each is labelled with its name, unless that label is taken."""
    return ours | {f"{name} (yours)" if name in ours else printable(name): name for name in names}


@dataclass(frozen=True)
class Game:
    """A bot's side of a game against @perfect."""
    startup_ns: int
    turns_ns: list[int]  # with a turn that it forfeited in
    positions: list[list[int]]  # before each turn
    forfeit: str | None  # the cause
    timed_out: bool
    # These two are known only after `finish`.
    clean: bool = False  # it exited by itself, with status 0
    peak_kib: int = 0

    @property
    def clock_ns(self) -> int:
        return sum(self.turns_ns)

    def unless_forfeited(self) -> "Game":
        if self.forfeit:
            raise Forfeit(self)
        return self


class Forfeit(Exception):
    """A bot broke the judge's rules."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.forfeit)
        self.game = game


@dataclass(frozen=True)
class Greeting:
    pid: int
    spawned_ns: int
    startup_ns: int

    @property
    def ready_ns(self) -> int:
        return self.spawned_ns + self.startup_ns


def game_from(answer: dict[str, Any]) -> Game:
    cause, timed_out = None, False
    if forfeit := answer["forfeit"]:
        cause, timed_out = forfeit["cause"], forfeit["timed_out"]
        if not answer["startup_ns"] and cause.startswith("no reply"):
            cause += "; is its start that slow, or is a flush missing?"
        if forfeit["stderr"]:
            cause += f"; its stderr ends: {forfeit['stderr']}"
    return Game(answer["startup_ns"], answer["turns_ns"], answer["positions"], cause, timed_out,
                answer.get("clean", False), answer.get("peak_kib", 0))


class Timer:
    def __init__(self, process: "subprocess.Popen[bytes]", labels: Sequence[str]) -> None:
        assert process.stdin and process.stdout
        self.pid, self.requests, self.answers = process.pid, process.stdin, process.stdout
        self.labels, self.unread = list(labels), b""
        self.long_starts = dict.fromkeys(labels, LONGEST_GAME)
        self.shortest_game = self.receive()
        # For hyperfine, which starts its commands itself.
        self.commands = {label: shlex.split(self.receive()) for label in labels}

    def receive(self) -> str:
        while b"\0" not in self.unread:
            if not (more := self.answers.read(1 << 16)):
                raise SystemExit(2)  # the timer has said why
            self.unread += more
        message, _, self.unread = self.unread.partition(b"\0")
        return os.fsdecode(message)

    def ask(self, *words: object) -> dict[str, Any]:
        self.requests.write(os.fsencode(shlex.join(map(str, words))) + b"\0")
        answer: dict[str, Any] = json.loads(self.receive())
        return answer

    def play(self, bot: str, heaps: str, idle_ns: int = 0) -> Game:
        """From the first seat. Raises Forfeit."""
        answer = self.ask("play", self.labels.index(bot), heaps, FIRST, idle_ns)
        return game_from(answer).unless_forfeited()

    def play_long(self, bot: str, idle_ns: int = 0) -> Game:
        """A bot that gives up a lost game at once plays a won one from then on."""
        game = self.play(bot, self.long_starts[bot], idle_ns)
        if len(game.turns_ns) > 1 or self.long_starts[bot] == WON_GAME:
            return game
        say(f"note: {bot} has only one turn from {LONGEST_GAME}, so it plays from {WON_GAME}")
        self.long_starts[bot] = WON_GAME
        return self.play_long(bot, idle_ns)

    def greet(self, bot: str, heaps: str = LONGEST_GAME, seat: str = FIRST,
              tool: Sequence[str] = (), environment: Mapping[str, str] | None = None,
              limit_ms: int = 0) -> Greeting:
        """Holds the bot after its OK, until `finish`. Raises Forfeit if it says none.

        A limit replaces the judge's two, for a bot under instruments. Its clocks then stand still.
        """
        settings = [f"{name}={value}" for name, value in (environment or {}).items()]
        answer = self.ask("greet", self.labels.index(bot), heaps, seat, limit_ms, *settings,
                          "--", *tool)
        return Greeting(answer["pid"], answer["spawned_ns"],
                        game_from(answer).unless_forfeited().startup_ns)

    def finish(self, turns: int = 0, grace_ms: int = GRACE_MS) -> Game:
        """Lets the held bot play at most so many turns. A forfeit is returned, not raised."""
        return game_from(self.ask("finish", turns, grace_ms))

    def time_startup(self, bot: str) -> int:
        greeting = self.greet(bot)
        self.finish()
        return greeting.startup_ns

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
