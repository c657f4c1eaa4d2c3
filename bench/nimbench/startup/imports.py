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
# "import NAMES", "from BASE import NAMES" or "import_module(NAME)".
STATEMENT = r"(?:from +([\w.]+) +)?import(?: +|_module)(\([^)]*|[^#\n]*)"
# A library's functions mostly do not run at start-up, and the bot's may well.
AT_TOP_LEVEL = re.compile("^" + STATEMENT, re.MULTILINE)
ANYWHERE = re.compile(r"^[^#\n]*?\b" + STATEMENT, re.MULTILINE)
LEAST_OVERLAP = 0.25  # another library that loads this share of one is reported with it


class Entry(NamedTuple):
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


class Mention(NamedTuple):
    module: str
    place: Place


@dataclass(frozen=True)
class Saving:
    """What the bot would gain without some libraries, or without its module's top-level code."""
    mentions: list[Mention]
    ns: float
    alone_ns: dict[str, float]  # by library, if only that one goes

    @property
    def is_own(self) -> bool:
        return not self.alone_ns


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
    loading: list[Entry] = []
    for entry in sorted(Entry(*line) for line in lines):
        if entry.ended_ns > ready_ns:
            continue
        loading = [outer for outer in loading if outer.ended_ns > entry.began_ns]
        parent = loading[-1] if loading else None
        self_ns[entry.name] += entry.ended_ns - entry.began_ns
        if parent:
            self_ns[parent.name] -= entry.ended_ns - entry.began_ns
        # "import a.b" also loads a, and a built-in function may load a helper such as _strptime.
        place = Place(entry.importer, entry.line)
        implied = parent is not None and Place(parent.importer, parent.line) == place
        helper = entry.name.startswith("_") and not is_own(entry.file)
        named = is_own(entry.importer) and not implied and not helper
        modules.setdefault(entry.name, Module(entry.file, is_own(entry.file),
                                              place if named else None,
                                              parent.name if parent else None, self_ns=0))
        loading.append(entry)
    return script_ns, {name: replace(module, self_ns=self_ns[name])
                       for name, module in modules.items()}


def costs(modules: Modules) -> dict[str, float]:
    """Of each module that the bot names, with those that it was first to load; slowest first."""
    payers: dict[str | None, str] = {}
    total_ns: dict[str, float] = {}
    for name, module in modules.items():
        if payer := name if module.place else payers.get(module.parent):
            payers[name] = payer
            total_ns[payer] = total_ns.get(payer, 0) + module.self_ns
    return {name: round(ns) for name, ns in sorted(total_ns.items(), key=lambda item: -item[1])
            if ns >= LEAST_IMPORT_NS}


def mentions_in(file: str, statement: re.Pattern[str], package: str = "") -> Iterator[Mention]:
    """Read from the source, since to import a loaded module leaves no trace in the log.

    It yields too much, such as the names of functions. Only those of loaded modules matter.
    """
    source = ""
    if not file.endswith((".so", ".pyc")):
        with suppress(OSError):
            source = Path(file).read_text("utf-8-sig", errors="replace")
    for match in statement.finditer(source):
        base, names = match.groups()
        place = Place(file, source.count("\n", 0, match.start()) + 1)
        with suppress(ImportError):  # a relative name outside any package
            prefix = resolve_name(base, package) + "." if base else ""
            yield Mention(prefix.rstrip("."), place)
            yield from (Mention(prefix + name, place) for name in re.findall(r"[\w.]+", names))


def bots_mentions(modules: Modules) -> list[Mention]:
    """Those in the log, and then those in the bot's files."""
    mentions = [Mention(name, module.place) for name, module in modules.items() if module.place]
    waiting = [mention.place.file for mention in mentions]
    waiting += [module.file for module in modules.values() if module.is_own]
    read: set[Path] = set()
    for file in waiting:
        if (path := Path(file).resolve()) not in read:
            read.add(path)
            for mention in mentions_in(file, ANYWHERE):
                mentions.append(mention)
                # A module that is still loading at OK is not in the log.
                beside = Path(file).parent / f"{mention.module.replace('.', '/').strip('/')}.py"
                if beside.is_file():
                    waiting.append(str(beside))
    return mentions


def needs_of(modules: Modules) -> dict[str, set[str]]:
    """For each library module, those that it cannot load without."""
    needs: dict[str, set[str]] = {}
    for name, module in modules.items():
        if not module.is_own:
            above = name.rpartition(".")[0]
            package = name if module.file.endswith("/__init__.py") else above
            mentions = mentions_in(module.file, AT_TOP_LEVEL, package)
            needs[name] = {above, *(mention.module for mention in mentions)}
            if module.parent in needs:
                needs[module.parent].add(name)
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


def library_savings(modules: Modules) -> Iterator[Saving]:
    """To drop libraries gains only the modules that nothing else needs."""
    needs = needs_of(modules)
    mentions = [mention for mention in bots_mentions(modules) if mention.module in needs]
    wanted = {name for name in needs if modules[name].parent not in needs}
    wanted |= {mention.module for mention in mentions}

    def cost_ns(names: Iterable[str]) -> int:
        return round(sum(modules[name].self_ns for name in names))

    def gain_ns(*libraries: str) -> int:
        kept = loaded_for((name for name in wanted if library_of(name) not in libraries), needs)
        return cost_ns(needs.keys() - kept)

    loads = {library: loaded_for((name for name in wanted if library_of(name) == library), needs)
             for library in sorted({library_of(mention.module) for mention in mentions})}
    while loads:
        largest = max(loads.values(), key=cost_ns)
        group = [library for library, names in loads.items()
                 if cost_ns(names & largest) >= LEAST_OVERLAP * cost_ns(largest)]
        lines: dict[tuple[str, Place], Mention] = {}
        for mention in mentions:
            if (library := library_of(mention.module)) in group:
                lines.setdefault((library, mention.place), mention)
        yield Saving(list(lines.values()), gain_ns(*group),
                     {library: gain_ns(library) for library in group})
        loads = {library: names for library, names in loads.items() if library not in group}


def savings(modules: Modules) -> Sequence[Saving]:
    top_levels = [Saving([Mention(name, place)], ns, {}) for name, ns in costs(modules).items()
                  if modules[name].is_own and (place := modules[name].place)]
    return [*top_levels, *library_savings(modules)]
