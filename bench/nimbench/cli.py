"""nimbench's command line."""
import argparse
from pathlib import Path
from typing import NoReturn

from nimbench import compare, latency
from nimbench.startup import command as startup
from nimbench.timer import baselines, with_users_bots
from nimbench.tools import Dirs, main_of

BOT_HELP = "A BOT is what nimarena takes: a command line, a .cpp file or a .py file."
STATUS_HELP = """Exit status: 0 on success; 1 if compare finds anything slower, a bot forfeits in
latency, or a bot never says OK in startup; 2 on an error."""


def add_common_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--quick", action="store_true", help="a few runs, for rough figures")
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

    command = add("latency", "turns over real pipes, beside nimbot and the floor")
    command.add_argument("bots", metavar="BOT", nargs="*")
    command.add_argument("--load", action="store_true",
                         help="also find the worst game while busy processes share the CPU")
    command.add_argument("--charts", metavar="FOLDER", type=Path, default=Path(),
                         help="where the charts go; by default the current folder")
    command = add("compare", "whether NEW is faster or slower than OLD")
    command.add_argument("old", metavar="OLD")
    command.add_argument("new", metavar="NEW")
    command = add("startup", "where the time before OK goes, and what to change")
    command.add_argument("bots", metavar="BOT", nargs="*")
    return parser


def run_command(dirs: Dirs, options: argparse.Namespace) -> int:
    if options.command == "compare":
        return compare.command(dirs, options.old, options.new, options.quick, options.json)
    bots = with_users_bots(baselines(dirs), options.bots)
    if options.command == "startup":
        return startup.run(dirs, bots, options.quick, options.json)
    return latency.command(dirs, bots, options.charts, options.load, options.quick, options.json)


def main(tools: Path) -> NoReturn:
    parser = parser_for((tools / "version").read_text().strip())
    options, rest = parser.parse_known_args()
    # argparse takes only the first run of BOTs, and leaves those that follow an option.
    if rest and (options.command == "compare" or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        options.bots += rest
    main_of("nimbench", tools, lambda dirs: run_command(dirs, options))
