"""The start-up profile's reasoning, on figures that are made up. test_startup.c runs this."""
import tempfile
import unittest
from pathlib import Path

from nimbench.startup import imports, measure, phases
from nimbench.startup.findings import review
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
    return [(own.kind, round(own.cost_ns / MS, 3)) for own in findings]


def turns(*turns_ms):
    game = Game(0, [ms * MS for ms in turns_ms], [], None, False)
    return {"first_turn_ns": game.turns_ns[0], "next_turn_ns": measure.next_turn(game)[0]}


class Phases(unittest.TestCase):
    def test_they_lose_the_instruments_and_are_scaled_to_the_plain_total(self):
        marked = [Start(0, {"loader": 800, "wrapper": 0, "initialisers": ns, "main": 100})
                  for ns in (190, 200, 9000)]
        self.assertEqual(phases.typical(marked, 2000, exec_ns=300, instruments_ns=100).phases,
                         {"exec": 600, "loader": 800, "initialisers": 400, "main": 200})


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

    def test_three_at_most_with_what_is_charged_first(self):
        self.assertEqual(found({"loader": 1.4, "initialisers": 3, "wrapper": 2},
                               libraries=["libstdc++.so.6"], **turns(0.6, 0.1)),
                         [("first turn", 0.5), ("initialisers", 3), ("wrapper", 2)])

    def test_turns_that_shrink_through_the_game_are_no_fault_of_the_first(self):
        budget = [50 * 0.95 ** turn for turn in range(50)]
        self.assertEqual(found({}, **turns(*budget)), [])
        self.assertEqual(found({}, **turns(30, 2, 25, 1, 20, 1, 1, 1, 1)), [])
        self.assertEqual(found({}, **turns(150, *budget[1:])), [("first turn", 102.5)])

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
        self.assertEqual([own.kind for own in said.findings], ["initialisers"])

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
        log += [(began * MS, ended * MS, name, f"{self.folder}/{file}", f"{self.folder}/{asker}", 1)
                for began, ended, name, file, asker in lines]
        return imports.read_log("".join(f"{line!r}\n" for line in log), 1000 * MS)[1]

    def gains_ms(self, modules):
        return {", ".join(own.places): own.ns / MS for own in imports.savings(modules)}

    def test_dropping_one_gains_only_what_nothing_else_needs(self):
        modules = self.load({"bot.py": "import big\nimport other\nfrom cached import thing\n",
                             "lib/other.py": "import os, shared as sh  # unlike private\n"},
                            (1, 3, "private", "lib/private.py", "lib/big.py"),
                            (3, 13, "shared", "lib/shared.py", "lib/big.py"),
                            (13, 33, "cached", "lib/cached.py", "lib/big.py"),
                            (0, 40, "big", "lib/big.py", "bot.py"),
                            (40, 45, "other", "lib/other.py", "bot.py"))
        self.assertEqual(imports.costs(modules), {"big": 40 * MS, "other": 5 * MS})
        self.assertEqual(self.gains_ms(modules), {"big": 10, "other": 5})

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
