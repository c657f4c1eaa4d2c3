"""Ties a Python bot's imports to lines of its own code, and finds what dropping each would gain."""
import re
from ast import literal_eval
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

LEAST_IMPORT_NS = 50_000  # a faster one is not listed
# At the top level of a file: "import NAMES", or "from BASE import NAMES".
STATEMENT = re.compile(r"^(?:from +([\w.]+) +)?import +(\([^)]*|[^#\n]*)", re.MULTILINE)


class Logged(NamedTuple):
    """A line from tools/sitecustomize.py."""
    began_ns: int
    ended_ns: int
    name: str
    file: str
    importer: str
    line: int


class Place(NamedTuple):
    file: str
    line: int


@dataclass(frozen=True)
class Module:
    file: str
    is_own: bool  # the bot's, not a library's
    place: Place | None  # where the bot's own code names it
    parent: str | None  # the module that was loading meanwhile
    self_ns: float  # without the modules that it loads


@dataclass(frozen=True)
class Saving:
    """What the bot would gain without one library, or without the top-level code of its module."""
    places: dict[str, Place]  # by module
    is_own: bool
    ns: float


Modules = Mapping[str, Module]  # by name, in the order in which they began to load


def read_log(log: str, ready_ns: int) -> tuple[int, Modules]:
    """When the script began, and what was loaded before OK.

    A module that plays the game from its top level is still loading then. It is left out, so that
    its own time counts as the script's.
    """
    (script_ns, standard_library), *lines = map(literal_eval, log.split("\n")[:-1])

    def is_own(file: str) -> bool:
        in_library = file.startswith((standard_library + "/", "<frozen ", "<builtin>"))
        return file != "" and not in_library and not re.search(r"/(site|dist)-packages/", file)

    modules: dict[str, Module] = {}
    self_ns: Counter[str] = Counter()
    loading: list[Logged] = []
    for own in sorted(Logged(*line) for line in lines):
        if own.ended_ns > ready_ns:
            continue
        loading = [outer for outer in loading if outer.ended_ns > own.began_ns]
        parent = loading[-1] if loading else None
        self_ns[own.name] += own.ended_ns - own.began_ns
        if parent:
            self_ns[parent.name] -= own.ended_ns - own.began_ns
        # "import a.b" also loads a, and a built-in function may load a helper such as _strptime.
        implied = parent is not None and (parent.importer, parent.line) == (own.importer, own.line)
        helper = own.name.startswith("_") and not is_own(own.file)
        named = is_own(own.importer) and not implied and not helper
        modules.setdefault(own.name, Module(own.file, is_own(own.file),
                                            Place(own.importer, own.line) if named else None,
                                            parent.name if parent else None, self_ns=0))
        loading.append(own)
    return script_ns, {name: replace(own, self_ns=self_ns[name]) for name, own in modules.items()}


def costs(modules: Modules) -> dict[str, float]:
    """Of each module that the bot names, with those that it was first to load; slowest first."""
    payers: dict[str | None, str] = {}
    total_ns: dict[str, float] = {}
    for name, own in modules.items():
        if payer := name if own.place else payers.get(own.parent):
            payers[name] = payer
            total_ns[payer] = total_ns.get(payer, 0) + own.self_ns
    return {name: round(ns) for name, ns in sorted(total_ns.items(), key=lambda item: -item[1])
            if ns >= LEAST_IMPORT_NS}


def names_imported(file: str, package: str = "") -> Iterator[str]:
    """Read from the source, since to import a loaded module leaves no trace in the log.

    It yields too much, such as the names of functions. Only those of loaded modules matter.
    """
    source = ""
    if not file.endswith((".so", ".pyc")):
        with suppress(OSError):
            source = Path(file).read_text("utf-8-sig", errors="replace")
    for base, names in STATEMENT.findall(source):
        with suppress(ImportError):  # a relative name outside any package
            prefix = resolve_name(base, package) + "." if base else ""
            yield prefix.rstrip(".")
            yield from (prefix + name for name in re.findall(r"[\w.]+", names))


def needs_of(modules: Modules) -> dict[str, set[str]]:
    """For each library module, those that it cannot load without."""
    needs: dict[str, set[str]] = {}
    for name, own in modules.items():
        if not own.is_own:
            above = name.rpartition(".")[0]
            package = name if own.file.endswith("/__init__.py") else above
            needs[name] = {above, *names_imported(own.file, package)}
            if own.parent in needs:
                needs[own.parent].add(name)
    return needs


def loaded_for(names: Iterable[str], needs: Mapping[str, set[str]]) -> set[str]:
    loaded: set[str] = set()
    waiting = list(names)
    while waiting:
        if (name := waiting.pop()) in needs and name not in loaded:
            loaded.add(name)
            waiting += needs[name]
    return loaded


def library_of(name: str) -> str:
    return name.partition(".")[0]


def savings(modules: Modules) -> Sequence[Saving]:
    """To drop a library gains only the modules that nothing else needs."""
    found: list[Saving] = []
    libraries: dict[str, dict[str, Place]] = {}
    for name, ns in costs(modules).items():
        if place := modules[name].place:
            if modules[name].is_own:
                found.append(Saving({name: place}, True, ns))
            else:
                libraries.setdefault(library_of(name), {})[name] = place

    needs = needs_of(modules)
    own_files = {own.file for own in modules.values() if own.is_own}
    own_files |= {own.place.file for own in modules.values() if own.place}
    wanted = {name for name in needs if modules[name].parent not in needs}
    wanted |= {name for file in own_files for name in names_imported(file)}
    for library, places in libraries.items():
        kept = loaded_for((name for name in wanted if library_of(name) != library), needs)
        ns = sum(modules[name].self_ns for name in needs.keys() - kept)
        found.append(Saving(places, False, round(ns)))
    return found
