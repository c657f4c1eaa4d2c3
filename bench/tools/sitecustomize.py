"""Python runs this just before a bot's script. It logs that moment, and each outermost import.

The log is the file that NIMBENCH_IMPORTS names. An import's line is "began_ns ended_ns module".
Unlike -X importtime, this tells what came before the bot's OK, and works in PyPy too.
"""
import builtins
import os
import time

TYPE_CHECKING = False  # to import typing here would hide its cost from the bot's profile
if TYPE_CHECKING:
    from typing import Any


def log_imports(log: int) -> None:
    real_import = builtins.__import__

    def timed_import(name: str, *arguments: "Any", **keywords: "Any") -> "Any":
        builtins.__import__ = real_import
        began_ns = time.monotonic_ns()
        try:
            return real_import(name, *arguments, **keywords)
        finally:
            os.write(log, f"{began_ns} {time.monotonic_ns()} {name}\n".encode())
            builtins.__import__ = timed_import

    builtins.__import__ = timed_import
    os.write(log, f"{time.monotonic_ns()}\n".encode())


if "NIMBENCH_IMPORTS" in os.environ:
    log_imports(os.open(os.environ.pop("NIMBENCH_IMPORTS"), os.O_WRONLY | os.O_APPEND))
