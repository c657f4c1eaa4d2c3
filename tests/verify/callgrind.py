"""Counts what a bot executes from one reply to the next, under valgrind's callgrind."""
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path


class CountError(Exception):
    """The bot's turns could not be counted."""


@dataclass(frozen=True)
class Turn:
    reply: bytes
    instructions: int
    functions: frozenset[str]
    system_calls: tuple[str, ...]  # in order, ending with the reply's write


def count_turns(command: list[str], opening: bytes, messages: list[bytes]) -> list[Turn]:
    """Sends the opening and then each message in one write, and waits for one line after each.

    Returns a Turn for each message. The bot must send each line with one call of libc's write.
    """
    with tempfile.TemporaryDirectory() as folder:
        profile, log = Path(folder, "profile"), Path(folder, "log")
        replies = converse(
            ["timeout", "120",  # for a bot that never replies
             "valgrind", "--tool=callgrind", "--dump-before=write", "--combine-dumps=yes",
             "--compress-strings=no", f"--callgrind-out-file={profile}", "--trace-syscalls=yes",
             f"--log-file={log}", *command], [opening, *messages])
        parts = profile.read_text(errors="replace").split("\npart:")[1:]
        calls = calls_by_reply(log.read_text(errors="replace"))
    if min(len(parts), len(calls)) <= len(replies):
        raise CountError(f"{command[0]} does not reply through libc's write")
    return [Turn(reply, instructions_in(part), functions_in(part), own_calls)
            for reply, part, own_calls in zip(replies, parts, calls)][1:]


def converse(command: list[str], messages: list[bytes]) -> list[bytes]:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, bufsize=0) as bot:
        assert bot.stdin is not None and bot.stdout is not None
        replies = []
        for message in messages:
            bot.stdin.write(message)
            replies.append(bot.stdout.readline())
            if not replies[-1]:
                raise CountError(f"{command[-1]} ended, under valgrind, at {message!r}")
        bot.stdin.close()
        bot.stdout.read()
    return replies


def instructions_in(part: str) -> int:
    return int(re.findall(r"^totals: (\d+)", part, re.MULTILINE)[0])


def functions_in(part: str) -> frozenset[str]:
    return frozenset(re.findall(r"^fn=([^@'\n]+)", part, re.MULTILINE))


def calls_by_reply(log: str) -> list[tuple[str, ...]]:
    groups: list[list[str]] = [[]]
    for name, first_argument in re.findall(r"^SYSCALL\S+ (?:sys_)?(\w+) *\(? *(\w*)", log,
                                           re.MULTILINE):
        groups[-1].append(name)
        if (name, first_argument) == ("write", "1"):
            groups.append([])
    return [tuple(group) for group in groups]
