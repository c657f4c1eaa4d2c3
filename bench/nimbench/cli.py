"""nimbench's command line."""
import argparse
import math
import os
import shutil
import sys
from pathlib import Path
from typing import NoReturn

from nimbench.commands import Commands
from nimbench.compare import command as compare
from nimbench.compare import measure as compare_measure
from nimbench.latency import command as latency
from nimbench.latency import measure as latency_measure
from nimbench.outside.starts import read_starts
from nimbench.outside.timer import baselines, with_users_bots
from nimbench.outside.tools import Dirs, run_main
from nimbench.play import GAME_NS, MS
from nimbench.search.fixed import DEFAULT_SEED, Plan, default_plan, plan_for
from nimbench.startup import command as startup

BOT_HELP = "A BOT is what nimarena takes: a command line, a .cpp file or a .py file."
STATUS_HELP = """Exit status: 0 if the run passes; 1 if it fails; 2 on an error; 3 if it is
inconclusive: nothing failed, but it lacks some of the evidence that a pass needs."""


def seed(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**63):
        raise argparse.ArgumentTypeError(f"takes a whole number below 2^63, not {text!r}")
    return int(text)


def amount(text: str) -> float:
    if not 0 <= float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def add_start_options(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--heaps", metavar="SIZES", help='one start, such as "3 1 4"')
    either.add_argument("--starts", metavar="SOURCE", help="random, lost, or a file of starts")
    parser.add_argument("--seed", metavar="N", type=seed, default=DEFAULT_SEED,
                        help="decides the fixed games (%(default)s)")


def add_common_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--quick", action="store_true",
                        help="fewer samples, for rough figures; may be inconclusive")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")


def parser_for(version: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nimbench", description=f"Times Nim bots. {BOT_HELP}",
                                     epilog=STATUS_HELP)
    parser.add_argument("--version", action="version", version=f"nimbench {version}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, purpose: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=purpose, description=f"Reports {purpose}.",
                                      epilog=BOT_HELP)
        add_common_options(command)
        return command

    command = add("latency", "each bot's worst game, and the overhead of its turns")
    command.add_argument("bots", metavar="BOT", nargs="*")
    add_start_options(command)
    command.add_argument("--seconds", metavar="N", type=amount,
                         help="limit each bot's fixed games and search to this; the rest of the "
                              "run takes up to two thirds as long again")
    command.add_argument("--max-clock", metavar="MS", type=amount, default=GAME_NS / MS,
                         help="fail if a worst game takes longer")
    command.add_argument("--record", metavar="FILE", type=Path,
                         help="save the worst play as an arena record")
    command.add_argument("--load", action="store_true",
                         help="also play while busy processes share the CPU")
    command.add_argument("--charts", metavar="FOLDER", type=Path, default=Path(),
                         help="where the charts go, made if need be; by default the current folder")
    command = add("compare", "whether NEW is faster or slower than OLD")
    command.add_argument("old", metavar="OLD")
    command.add_argument("new", metavar="NEW")
    add_start_options(command)
    command.add_argument("--seconds", metavar="N", type=amount, help="limit the run to this")
    command = add("startup", "where the time before OK goes, and what it costs")
    command.add_argument("bots", metavar="BOT", nargs="*")
    return parser


def plan_from(dirs: Dirs, options: argparse.Namespace) -> Plan:
    for option, value in ("--heaps", options.heaps), ("--starts", options.starts):
        if value is not None:
            return plan_for(read_starts(dirs, option, value, options.seed), options.seed)
    return default_plan(options.seed)


def commands_from(options: argparse.Namespace) -> Commands:
    """Returns the maker of commands that repeat this run's choice of games, and its bounds."""
    is_on_path = shutil.which("nimbench") == sys.argv[0]
    words = []
    for option, value in ("--heaps", options.heaps), ("--starts", options.starts):
        if value is not None:
            words += [option, value]
    if options.seed != DEFAULT_SEED:
        words += ["--seed", str(options.seed)]
    if options.command == "latency" and options.max_clock != GAME_NS / MS:
        words += ["--max-clock", f"{options.max_clock:g}"]
    if options.command == "latency" and options.load:
        words.append("--load")
    return Commands("" if is_on_path else os.path.dirname(sys.argv[0]), words)


def run_command(dirs: Dirs, options: argparse.Namespace) -> int:
    if options.command == "compare":
        results = compare.compare_bots(dirs, options.old, options.new, plan_from(dirs, options),
                                       compare_measure.limits_for(options.seconds, options.quick),
                                       commands_from(options), options.quick)
        return compare.print_report(results, options.json)
    bots = with_users_bots(baselines(dirs), options.bots)
    if options.command == "startup":
        return startup.run(dirs, bots, options.quick, options.json)
    settings = latency_measure.Settings(latency_measure.limits_for(options.seconds, options.quick),
                                        options.max_clock * MS, options.load, options.quick)
    return latency.run(dirs, bots, plan_from(dirs, options), settings, commands_from(options),
                       folder=options.charts, record=options.record, as_json=options.json)


def main(tools: Path) -> NoReturn:
    parser = parser_for((tools / "version").read_text().strip())
    options, rest = parser.parse_known_args()
    # argparse takes only the first run of BOTs, and leaves those that follow an option.
    if rest and (options.command == "compare" or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        options.bots += rest
    run_main("nimbench", tools, lambda dirs: run_command(dirs, options))
