"""The start-up profile's reasoning, on figures that are made up. test_startup.c runs this."""
import tempfile
import unittest
from pathlib import Path

from nimbench.startup import imports, measure, phases
from nimbench.startup.findings import charged_ns, review
from nimbench.startup.measure import Causes, Profile
from nimbench.startup.phases import Start
from nimbench.stats import exactly
from nimbench.timer import Game

MS = 1e6
FLOOR_MS = {"exec": 0.3, "loader": 0.4, "initialisers": 0, "main": 0.02}


def profile(phases_ms, **fields):
    phases_ns = {name: ms * MS for name, ms in (FLOOR_MS | phases_ms).items()}
    return Profile("bot", spawn_to_ok_ns=exactly(sum(phases_ns.values())), phases_ns=phases_ns,
                   processes=1, **fields)


def reviewed(phases_ms, **fields):
    return review(profile(phases_ms, **fields), profile({}))


def found(phases_ms, **fields):
    findings = reviewed(phases_ms, **fields).findings
    return [(finding.kind, round(finding.cost_ns / MS, 3)) for finding in findings]


def turns(*turns_ms):
    game = Game(0, [ms * MS for ms in turns_ms], [], None, False)
    firsts = {f"{which}first_turn_ns": game.turns_ns[0] for which in ("", "fastest_", "slowest_")}
    return firsts | {"next_turn_ns": measure.next_turn(game)[0]}


class Phases(unittest.TestCase):
    def test_they_lose_the_instruments_and_are_scaled_to_the_plain_total(self):
        marked = [Start(0, {"loader": 800, "wrapper": 0, "initialisers": ns, "main": 100})
                  for ns in (190, 200, 9000)]
        self.assertEqual(phases.typical(marked, 2000, exec_ns=300, instruments_ns=100).phases,
                         {"exec": 600, "loader": 800, "initialisers": 400, "main": 200})

    def test_the_modules_add_up_to_the_imports_when_each_start_has_another_slow_one(self):
        marked = [Start(0, {"wrapper": 0, "interpreter": 10, "imports": 60},
                        {name: imports.Module("", False, None, None, 40 if name == slow else 10)
                         for name in "abc"}) for slow in "abc"]
        start = phases.typical(marked, 70, exec_ns=0, instruments_ns=0)
        self.assertEqual([module.self_ns for module in start.modules.values()], [20, 20, 20])


class Findings(unittest.TestCase):
    def test_none_where_there_is_nothing_to_gain(self):
        self.assertEqual(found({"loader": 0.5}, libraries=["libm.so.6"], **turns(0.03, 0.01)), [])
        self.assertEqual(found({"main": 50, "initialisers": 1}), [])

    def test_libstdcxx_costs_what_the_loader_takes_beyond_the_floors(self):
        self.assertEqual(found({"loader": 1.4}, libraries=["libm.so.6", "libstdc++.so.6"]),
                         [("libstdc++", 1)])
        self.assertEqual(found({"loader": 5.4}, libraries=["libcurl.so.4", "libstdc++.so.6"]),
                         [("libraries", 5)])

    def test_an_interpreters_libraries_are_not_the_bots(self):
        self.assertEqual(found({"loader": 5, "initialisers": 5}, libraries=["libnode.so.108"],
                               causes=Causes(interpreter="node")), [])

    def test_a_program_from_path_is_no_interpreter_for_having_arguments(self):
        for command in ["cat", "--fast"], ["cat", "--depth", "3"], ["./mine", __file__]:
            self.assertIsNone(measure.interpreter_of(command))
        for command in ["cat", __file__], ["java", "Main"], ["env/python3.11", "-m", "bot"]:
            self.assertEqual(measure.interpreter_of(command), Path(command[0]).name)

    def test_three_at_most_with_what_is_charged_first(self):
        self.assertEqual(found({"loader": 1.4, "initialisers": 3, "wrapper": 2},
                               libraries=["libstdc++.so.6"], **turns(0.6, 0.1)),
                         [("first turn", 0.5), ("initialisers", 3), ("wrapper", 2)])

    def test_set_up_is_told_from_thought_and_from_noise(self):
        self.assertEqual(found({}, **turns(50, 48, 45, 43)), [])
        self.assertEqual(found({}, **turns(30, 2, 25, 1)), [])
        self.assertEqual(found({}, **turns(2, 0.1) | {"fastest_first_turn_ns": 0.1 * MS}), [])
        self.assertEqual(found({}, **turns(90, 50, 50, 50)), [("first turn", 40)])

    def test_the_very_first_turn_must_be_far_slower_than_every_other_first(self):
        cached = turns(1, 1) | {"very_first_turn_ns": 801 * MS}
        self.assertEqual(found({}, **cached), [("first game", 800)])
        self.assertEqual(charged_ns(profile({}, **cached)), 800 * MS)
        self.assertEqual(found({}, **cached | {"slowest_first_turn_ns": 600 * MS}), [])
        self.assertEqual(found({}, **cached | {"very_first_turn_ns": 20 * MS}), [])

    def test_a_first_start_must_be_far_slower(self):
        self.assertEqual(found({}, first_start_ns=2500.72 * MS), [("first start", 2500)])
        self.assertEqual(found({}, first_start_ns=20 * MS), [])
        self.assertEqual(found({}, first_start_ns=300 * MS, first_start_waited_ns=280 * MS), [])
        self.assertEqual(found({"main": 200}, first_start_ns=280 * MS), [])


class Summary(unittest.TestCase):
    def test_a_small_start_needs_no_change_and_keeps_its_findings(self):
        said = reviewed({"initialisers": 29.28})
        self.assertEqual(said.summary, "It starts in 30.0 ms, 1.00% of the 3,000 ms limit. "
                         "That time is free and small, so nothing needs changing.")
        self.assertEqual([finding.kind for finding in said.findings], ["initialisers"])

    def test_it_reassures_no_bot_that_is_slow_or_charged_or_broken(self):
        self.assertIn("50.00% of the 3,000 ms limit", reviewed({}, first_start_ns=1.5e9).summary)
        for said in (reviewed({"main": 400}), reviewed({}, first_start_ns=1.5e9),
                     reviewed({}, **turns(5, 0.1)), reviewed({}, error="signal 6")):
            self.assertNotIn("nothing needs changing", said.summary)


class Imports(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def load(self, sources, *lines):
        """A line is (began_ms, ended_ms, module, its file, its importer). OK comes at 1,000 ms."""
        (self.folder / "lib").mkdir()
        for name, source in sources.items():
            (self.folder / name).write_text(source)
        log = [(0, f"{self.folder}/lib")]
        for began, ended, name, file, asker in lines:
            line = sources.get(asker, "").partition(f"import {name}")[0].count("\n") + 1
            log.append((began * MS, ended * MS, name, f"{self.folder}/{file}",
                        f"{self.folder}/{asker}", line))
        return imports.read_log("".join(f"{line!r}\n" for line in log), 1000 * MS)[1]

    def gains_ms(self, modules):
        return {", ".join(name for name, _ in saving.mentions): saving.ns / MS
                for saving in imports.savings(modules)}

    def load_big(self, sources, *lines):
        """big takes 100 ms, of which shared has 10 and heavy has 50."""
        return self.load(sources, (1, 3, "private", "lib/private.py", "lib/big.py"),
                         (3, 13, "shared", "lib/shared.py", "lib/big.py"),
                         (13, 63, "heavy", "lib/heavy.py", "lib/big.py"),
                         (0, 100, "big", "lib/big.py", "bot.py"), *lines)

    def test_dropping_one_gains_only_what_nothing_else_needs(self):
        modules = self.load_big({"bot.py": "import big\nimport other\n# import heavy\n",
                                 "lib/other.py": "import os, shared as sh  # unlike private\n"
                                                 "def rare():\n    import heavy\n"},
                                (100, 105, "other", "lib/other.py", "bot.py"))
        self.assertEqual(imports.costs(modules), {"big": 100 * MS, "other": 5 * MS})
        self.assertEqual(self.gains_ms(modules), {"big": 90, "other": 5})

    def test_libraries_that_share_much_are_reported_together(self):
        modules = self.load_big({"bot.py": "import big\nimport other\n",
                                 "lib/other.py": "import big\n"},
                                (100, 105, "other", "lib/other.py", "bot.py"))
        self.assertEqual(self.gains_ms(modules), {"big, other": 105})
        finding, = reviewed({}, causes=Causes(savings=imports.savings(modules))).findings
        self.assertIn("together. One alone gains at most 5.00 ms (other)", finding.advice)

    def test_an_import_of_a_loaded_module_is_seen_anywhere_in_the_bot(self):
        modules = self.load_big({"bot.py": "import big\nimport engine\n"})
        for source in ("def main():\n    import heavy\n", "\nif True: from heavy import thing\n",
                       "\nheavy = importlib.import_module('heavy')\n"):
            (self.folder / "engine.py").write_text(source)
            saving, = imports.savings(modules)
            self.assertEqual(saving.mentions[1], ("heavy", (f"{self.folder}/engine.py", 2)))
            self.assertEqual((saving.ns, saving.alone_ns), (100 * MS, {"big": 50 * MS, "heavy": 0}))

    def test_the_bots_module_does_not_pay_for_the_libraries_that_it_names(self):
        modules = self.load({}, (1, 31, "big", "lib/big.py", "tables.py"),
                            (0, 40, "tables", "tables.py", "bot.py"),
                            (40, 2000, "engine", "engine.py", "bot.py"))
        self.assertEqual(self.gains_ms(modules), {"big": 30, "tables": 10})

    def test_only_what_the_bot_wrote_is_named(self):
        modules = self.load({}, (1, 9, "xml", "lib/xml.py", "bot.py"),
                            (0, 10, "xml.dom", "lib/dom.py", "bot.py"),
                            (10, 20, "_strptime", "lib/_strptime.py", "bot.py"),
                            (20, 30, "lazy", "lib/lazy.py", "lib/dom.py"))
        self.assertEqual(self.gains_ms(modules), {"xml.dom": 10})


if __name__ == "__main__":
    unittest.main()
