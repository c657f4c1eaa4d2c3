"""What each import in a Python bot's own code took, from the log of tools/sitecustomize.py."""
import os
import re
from ast import literal_eval
from collections import Counter
from typing import NamedTuple


class Entry(NamedTuple):
    """A line of the log."""
    began_ns: int
    ended_ns: int
    name: str
    file: str
    importer: str
    line: int


class Import(NamedTuple):
    """A module, and the place in the bot's code that loaded it."""
    name: str
    file: str
    line: int
    is_own: bool  # the module is the bot's, not a library's


# The time of each import, with all that it loaded but the other imports here. The key None has the
# time of the imports that no line of the bot asked for.
Costs = Counter[Import | None]


def read_log(log: str, ready_ns: int) -> tuple[int, Costs]:
    """Returns when the script began, and the nanoseconds of each import that ended before OK.

    A module that plays the game from its top level is still loading then. It is left out, so that
    its own time counts as the script's.
    """
    (script_ns, standard_library), *lines = map(literal_eval, log.split("\n")[:-1])

    def is_own(file: str) -> bool:
        in_library = file.startswith((standard_library + "/", "<frozen ", "<builtin>"))
        return file != "" and not in_library and not re.search(r"/(site|dist)-packages/", file)

    costs = Costs()
    loading: list[tuple[Entry, Import | None]] = []  # each with the import that pays for it
    for entry in sorted(Entry(*line) for line in lines):
        if entry.ended_ns > ready_ns:
            continue
        loading = [(outer, payer) for outer, payer in loading if outer.ended_ns > entry.began_ns]
        parent, payer = loading[-1] if loading else (None, None)
        if parent:
            costs[payer] -= entry.ended_ns - entry.began_ns
        # "import a.b" also loads a, and a built-in function may load a helper such as _strptime.
        implied = parent and (parent.importer, parent.line) == (entry.importer, entry.line)
        helper = entry.name.startswith("_") and not is_own(entry.file)
        if is_own(entry.importer) and not implied and not helper:
            file = min(entry.importer, os.path.relpath(entry.importer), key=len)
            payer = Import(entry.name, file, entry.line, is_own(entry.file))
        costs[payer] += entry.ended_ns - entry.began_ns
        loading.append((entry, payer))
    return script_ns, costs
