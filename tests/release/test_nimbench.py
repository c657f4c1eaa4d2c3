"""The JSON names and exit statuses that nimbench had at 413f18b. Never regenerate that folder."""
import json
from pathlib import Path

from testing import BUILD, CommandTest

PINNED = json.loads(Path(__file__).with_name("413f18b").joinpath("nimbench.json").read_text())
# Their keys depend on the machine.
COUNTS = {"system_calls", "imports_ns", "phases_ns"}


def names_in(value, path=""):
    """Each key's path. A list's items share one, but for a row, which is found by its name."""
    if isinstance(value, list):
        for item in value:
            row = f"/{item['name']}" if path == "/measures" else ""
            yield from names_in(item, path + row)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}/{key}"
            if key not in COUNTS:
                yield from names_in(item, f"{path}/{key}")


class Promises(CommandTest):
    def test_commands_keep_their_status_and_their_names(self):
        self.assertEqual(len(PINNED), 8)
        for pin in PINNED:
            with self.subTest(pin["command"]):
                done = self.shell(f'B=$(realpath {BUILD}); PATH="$B:$B/tests/bots:$PATH"; cd $T; '
                                  + pin["command"], pin["status"])
                names = set(names_in(json.loads(done.stdout or "{}")))
                self.assertEqual(set(pin["names"]) - names, set())
