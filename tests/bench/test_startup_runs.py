"""startup's instruments and wiring, with real bots."""
import json
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from nimbench.outside.instruments import instruments_in, instrumented_start
from nimbench.outside.tools import Dirs
from nimbench.play import MS
from real import BotTest
from testing import BUILD, FAULTY, NIMBENCH, PYTHON_ALONE, named

STARTUP = f"{NIMBENCH} startup --quick"
NAP, NAP_NS = "import time\ntime.sleep(0.02)\n", 20 * MS  # slow_start.c sleeps as long


class Instruments(BotTest):
    """$T/venv has a slow library, and none of the packages or shims of the machine's python3."""
    SOURCE = "slow_start"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.shell("cp bench/peers/textbook.py $T && python3 -m venv --without-pip $T/venv && "
                  "ln -s $T/venv/lib/*/site-packages $T/packages && mkdir $T/custom")
        for name, text in {"packages/slow_library.py": NAP, "tables.py": NAP,
                           "packages/front.py": "import slow_library\n",
                           "importer.py": "import tables\nimport textbook\n"}.items():
            (cls.scratch / name).write_text(text)

    def start(self, bot, files=(), **variables):
        for name in files:
            (self.scratch / name).write_text(files[name])
        dirs = Dirs(self.dirs.tools, Path(tempfile.mkdtemp(dir=self.scratch)))
        path = f"{self.scratch}/venv/bin:{os.environ['PATH']}"
        with self.timer(bot, PATH=path, **variables) as timer, instruments_in(dirs) as folder:
            return instrumented_start(timer, bot, folder)

    def assert_nap_is_in(self, start, phase):
        self.assertGreaterEqual(start.phases[phase], NAP_NS, start)
        self.assertGreaterEqual(min(start.phases.values()), 0)
        self.assertEqual(sum(start.phases.values()), start.play.startup_ns)

    def assert_imports(self, start, *expected):
        """The first has the nap."""
        costs = {f"{own.name} {Path(own.file).name}:{own.line}": ns
                 for own, ns in start.imports.items() if own and own.name != "time"}
        self.assertEqual(list(costs), list(expected))
        self.assertGreaterEqual(costs[expected[0]], NAP_NS)

    def test_a_cost_lands_in_its_phase_of_a_compiled_bot(self):
        self.assert_nap_is_in(self.start("./bot initialiser"), "initialisers")
        self.assert_nap_is_in(self.start("./bot main"), "main")
        wrapped = self.start("sh wrapper.sh", {"wrapper.sh": "sleep 0.02\nexec ./bot\n"})
        self.assert_nap_is_in(wrapped, "wrapper")
        self.assertEqual(wrapped.command, ["./bot"])

    def test_a_static_bot_has_no_phases(self):
        self.assertEqual(self.start(self.dirs.tool("floor-bare")).phases, {})

    def test_a_cost_lands_in_its_phase_of_a_python_bot(self):
        self.assert_nap_is_in(start := self.start("importer.py"), "imports")
        self.assert_imports(start, "tables importer.py:1")
        self.assert_nap_is_in(self.start("nap.py", {"nap.py": NAP + "import textbook\n"}), "main")
        self.assertIn("loader", self.start("python3 -I textbook.py").phases)

    def test_an_import_is_named_as_the_bots_own_code_names_it(self):
        files = {"main.py": "import engine\n", "engine.py": "\nimport front\nimport textbook\n",
                 "dynamic.py": "import importlib\nimportlib.import_module('front')\n"
                               "import textbook\n"}
        self.assert_imports(self.start("main.py", files), "front engine.py:2")
        self.assertIn(("front", 2), [(own.name, own.line)
                                     for own in self.start("dynamic.py").imports if own])

    def test_an_import_that_never_runs_is_not_named(self):
        files = {"lazy.py": "def rare():\n    import slow_library\nimport front, textbook\n"}
        self.assert_imports(self.start("lazy.py", files), "front lazy.py:3")

    @unittest.skipUnless(shutil.which("pypy3"), "pypy3 is not installed")
    def test_pypy_is_profiled_too(self):
        self.assert_imports(self.start("pypy3 importer.py"), "tables importer.py:1")

    def test_a_launchers_imports_are_not_the_bots(self):
        files = {"parent.py": "import slow_library, subprocess, sys\n"
                              "subprocess.run([sys.executable, 'importer.py'])\n",
                 "become.py": "import slow_library, os\nos.execv('./bot', ['./bot'])\n",
                 "opaque.py": "import slow_library, subprocess\nsubprocess.run('./bot')\n"}
        parent = self.start("parent.py", files)
        self.assert_imports(parent, "tables importer.py:1")
        become, opaque = self.start("become.py"), self.start("opaque.py")
        for start, program in (parent, "importer.py"), (become, "./bot"):
            self.assert_nap_is_in(start, "wrapper")
            self.assertEqual(start.command[-1], program)
        self.assertEqual((become.imports, opaque.imports), ({}, {}))

    def test_a_bot_keeps_its_own_sitecustomize_and_environment(self):
        files = {"custom/sitecustomize.py": NAP + "MARK = 1\n", "particular.py": """\
import os, sys, sitecustomize
assert sitecustomize.MARK
assert os.environ['PYTHONPATH'] == 'custom'
assert sys.path[1].endswith('/custom')
assert not {'LD_PRELOAD', 'NIMBENCH_MARKS'} & set(os.environ)
import textbook
"""}
        start = self.start("particular.py", files, PYTHONPATH="custom")
        self.assert_nap_is_in(start, "interpreter")


class Commands(BotTest):
    SOURCE = "slow_start"

    def test_each_start_and_turn_lands_in_its_field(self):
        (self.scratch / "tables.py").write_text(NAP)
        (self.scratch / "main.py").write_text("import tables\nimport textbook\n")
        bots = self.report(
            f'cp bench/peers/textbook.py $T; {PYTHON_ALONE} {STARTUP} --json "$T/bot cache $T/a" '
            '"$T/bot turn-cache $T/b" "$T/bot first-turn" "$T/bot budget" "$T/bot resign" '
            '"$T/bot no-preload" "python3 -E $T/textbook.py" $T/main.py')["bots"]
        self.assertGreaterEqual(named(bots, " cache")["first_start_ns"], NAP_NS)
        self.assertGreaterEqual(named(bots, "turn-cache")["very_first_turn_ns"], NAP_NS)
        self.assertGreaterEqual(named(bots, "first-turn")["fastest_first_turn_ns"], NAP_NS)
        # Its clock stands still at 999 ms. On a running one, the next turn would be shorter.
        self.assertGreaterEqual(named(bots, "budget")["next_turn_ns"], 9.99 * MS)
        self.assertGreater(named(bots, "resign")["later_turn_ns"], 0)
        self.assertIn("failed under the instruments: exited with status 3",
                      named(bots, "no-preload")["caveat"])
        self.assertIn("python3 and any imports cannot be", named(bots, "-E")["caveat"])
        self.assertIn("tables", named(bots, "main.py")["imports_ns"])
        self.assertTrue(any("libc" in name for name in named(bots, "budget")["libraries"]))

    def test_a_shim_changes_nothing_for_the_bots(self):
        self.shell("mkdir $T/shims && cd $T/shims && printf '#!/bin/sh\\nexport SHIM=1\\n"
                   "exec $T/bare/python3 \"$@\"\\n' > python3 && chmod +x python3")
        self.shell(f"PATH=$T/shims {BUILD}/nimbench startup --quick "
                   "'test -z \"$SHIM\" && exec $T/bot'")

    def test_a_bad_exit_costs_only_that_bots_whole_run_and_children_are_killed(self):
        done = self.shell(f"{STARTUP} --json \"$T/bot flaky $T/runs\" '{FAULTY} exit-badly' "
                          "\"$T/bot child $T/children\"")
        self.assertIn("/runs: no clean exit", done.stderr)
        self.assertIn("exit-badly: no clean exit", done.stderr)
        bots = json.loads(done.stdout)["bots"]
        self.assertEqual([bot["whole_run_ns"] is None for bot in bots],
                         [False, False, True, True, False])
        self.assertTrue(all(bot["spawn_to_ok_ns"] and bot["system_calls"] for bot in bots))
        # A signal takes a moment, and an orphan may stay a zombie. One that is missed lives 120 s.
        self.shell("test -s $T/children && for try in $(seq 300); do "
                   "sed 's|.*|/proc/&/stat|' $T/children | xargs cat 2>/dev/null | "
                   "grep -q '(bot) [^Z]' || exit 0; sleep 0.1; done; exit 1")

    def test_hyperfine_2_will_do_and_a_strange_export_costs_only_the_whole_runs(self):
        command = f"PATH=$PWD/tests/bench/new_hyperfine:$PATH {STARTUP} --json"
        self.assertGreater(named(self.report(command)["bots"], "nimbot")["whole_run_ns"], 0)
        done = self.shell(command, EXPORT='{"results": [{}]}')
        self.assertIn("export cannot be read", done.stderr)
        self.assertGreater(named(json.loads(done.stdout)["bots"], "nimbot")["phases_ns"]["main"], 0)

    def test_broken_bots_are_reported_and_a_missing_tool_costs_only_its_figures(self):
        done = self.shell(f"{PYTHON_ALONE} {STARTUP} '{FAULTY} mute' /bin/true '{FAULTY} abort' "
                          f"'{FAULTY} greet hello'", 1)
        for note in ["hyperfine is not", "strace is not", "exited with status 0", "signal 6",
                     "no reply within 3000 ms: it is waiting for input", "is not OK"]:
            self.assertIn(note, done.stderr)
        for figure in "loader", "page faults", "of the 3,000 ms limit":
            self.assertIn(figure, done.stdout)
