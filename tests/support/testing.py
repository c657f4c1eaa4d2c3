"""What the Python suites share: a scratch folder, and a way to run commands as a user would."""
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = os.environ.get("BUILD", "build")
NIMARENA = f"{BUILD}/nimarena"
# By its first line it would start Python twice, each time with site-packages, which it never uses.
NIMBENCH = f"python3 -S {BUILD}/nimbench"
FAULTY = f"{BUILD}/tests/bots/faulty_bot"
# In front of a command, this hides every tool from it but Python.
PYTHON_ALONE = "PATH=$T/bare"


def named(items, name):
    """The first whose name holds that text."""
    return next(item for item in items if name in item["name"])


class CommandTest(unittest.TestCase):
    """Commands run from the top of the checkout, with $T naming the class's scratch folder."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="nimbot-test-")
        cls.addClassCleanup(folder.cleanup)
        cls.scratch = Path(folder.name)
        (cls.scratch / "bare").mkdir()
        (cls.scratch / "bare/python3").symlink_to(sys.executable)

    @classmethod
    def shell(cls, command, status=0, **variables):
        """A status of None allows any."""
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        done = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8",
                              errors="backslashreplace", stdin=subprocess.DEVNULL,
                              env=environment | {"T": str(cls.scratch)} | variables)
        if status not in (None, done.returncode):
            raise AssertionError(f"{command}\ngave status {done.returncode}, not {status}:\n"
                                 f"{done.stdout}{done.stderr}")
        return done

    @classmethod
    def report(cls, command, status=0, **variables):
        return json.loads(cls.shell(command, status, **variables).stdout)

    def assert_error(self, command, cause):
        self.assertIn(cause, self.shell(command, 2).stderr)
