"""Counts what a bot executes from one reply to the next, under valgrind's callgrind."""
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from nimbench.outside import callgrind
from nimbench.outside.tools import Failure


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
             *callgrind.command(profile, "--dump-before=write", "--trace-syscalls=yes",
                                f"--log-file={log}"), *command], [opening, *messages])
        dumps = callgrind.read_dumps(profile)
        calls = calls_by_reply(log.read_text(errors="replace"))
    if min(len(dumps), len(calls)) <= len(replies):
        raise Failure(f"{command[0]} does not reply through libc's write")
    return [Turn(reply, dump.instructions, dump.functions, own_calls)
            for reply, dump, own_calls in zip(replies, dumps, calls)][1:]


def converse(command: list[str], messages: list[bytes]) -> list[bytes]:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, bufsize=0) as bot:
        assert bot.stdin is not None and bot.stdout is not None
        replies = []
        for message in messages:
            bot.stdin.write(message)
            replies.append(bot.stdout.readline())
            if not replies[-1]:
                raise Failure(f"{command[-1]} ended, under valgrind, at {message!r}")
        bot.stdin.close()
        bot.stdout.read()
    return replies


def calls_by_reply(log: str) -> list[tuple[str, ...]]:
    groups: list[list[str]] = [[]]
    for name, first_argument in re.findall(r"^SYSCALL\S+ (?:sys_)?(\w+) *\(? *(\w*)", log,
                                           re.MULTILINE):
        groups[-1].append(name)
        if (name, first_argument) == ("write", "1"):
            groups.append([])
    return [tuple(group) for group in groups]
