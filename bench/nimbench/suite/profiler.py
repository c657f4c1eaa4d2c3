"""Builds the tools and runs `nimbench startup`. With no BOT, it compares nimbot's builds.

A BOT is what nimarena takes: a command line, a .cpp file or a .py file.
"""
import argparse
import os
import subprocess
import sys
from typing import NoReturn

from nimbench.cli import add_common_options
from nimbench.outside.timer import baselines, with_users_bots
from nimbench.outside.tools import Dirs, Failure, main_of
from nimbench.startup import command as startup
from nimbench.suite import ROOT, parser_for
from nimbench.suite.builds import static_builds


def profile(dirs: Dirs, options: argparse.Namespace) -> int:
    build = os.path.relpath(dirs.tools.parent, ROOT)
    if subprocess.run(["make", "-s", "-C", ROOT, f"BUILD={build}", "startup-tools"],
                      stdout=sys.stderr).returncode != 0:
        raise Failure("cannot build the measuring tools")
    bots = with_users_bots(baselines(dirs), options.bots)
    return startup.run(dirs, bots if options.bots else bots | static_builds(dirs),
                       options.quick, options.json)


def main() -> NoReturn:
    parser = parser_for(__doc__)
    parser.add_argument("bots", metavar="BOT", nargs="*")
    add_common_options(parser)
    options = parser.parse_intermixed_args()
    main_of("profile-startup", options.build / "bench", lambda dirs: profile(dirs, options))
