"""For the tests that start real bots. They judge only times that no machine can shorten."""
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from nimbench.outside.cpus import BOTS_CPU
from nimbench.outside.timer import open_timer
from nimbench.outside.tools import Dirs
from testing import BUILD, CommandTest

TOOLS = Path(BUILD, "lib/nimbot").resolve()


@contextmanager
def another_program():
    """It keeps the bots' CPU busy."""
    with subprocess.Popen(["taskset", "-c", str(BOTS_CPU), "yes"],
                          stdout=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.kill()


class BotTest(CommandTest):
    """Has bots/SOURCE.c as $T/bot."""
    SOURCE = "sample"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.shell(f"cc -O2 -pthread -Isrc tests/bench/bots/{cls.SOURCE}.c -o $T/bot")
        cls.dirs = Dirs(TOOLS, cls.scratch)

    @contextmanager
    def timer(self, *bots, **variables):
        """Each bot is its own label. They run in $T, as does the rest of the test."""
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.scratch)
        variables = {"TMPDIR": str(self.scratch), "PYTHONPATH": ""} | variables
        with (mock.patch.dict(os.environ, variables),
              open_timer(self.dirs, dict(zip(bots, bots))) as timer):
            yield timer
