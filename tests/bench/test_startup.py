"""The start-up profile's reasoning, on figures that are made up."""
import unittest
from dataclasses import replace
from pathlib import Path

from made_up import play_of
from nimbench.outside.imports import Import, read_log
from nimbench.outside.instruments import Footprint, Start
from nimbench.play import MS
from nimbench.startup import report
from nimbench.startup.profile import Plays, Profile, median_imports, median_phases
from nimbench.startup.verdict import REMEDIES, verdict_of
from nimbench.stats import Estimate, exactly

FLOOR_MS = {"exec": 0.3, "loader": 0.4, "initialisers": 0, "main": 0.02}


def turns(*turns_ms, stones=99):
    """An opening in which each turn leaves two stones fewer."""
    return play_of(0, turns_ns=[ms * MS + 1 for ms in turns_ms],
                   positions=[(stones - 2 * turn,) for turn in range(len(turns_ms))])


def profile(phases_ms, *openings, first=play_of(0), start=play_of(0), libraries=(), processes=1,
            **fields):
    phases_ns = {name: ms * MS for name, ms in (FLOOR_MS | phases_ms).items()}
    plays = Plays(first, Footprint(libraries, processes), [start], [Start(start)],
                  openings=openings, whole_runs_ns=[MS])
    return Profile(plays, exactly(sum(phases_ns.values())), phases_ns=phases_ns, **fields)


def reviewed(*arguments, **fields):
    return verdict_of(profile(*arguments, **fields), profile({}))


def found(*arguments, **fields):
    findings = reviewed(*arguments, **fields).findings
    return [(finding.kind, round(finding.cost_ns / MS, 3)) for finding in findings]


def started_in(ms, interference_ms=0):
    return play_of(0, startup_ns=ms * MS, startup_interference_ns=interference_ms * MS)


class Phases(unittest.TestCase):
    def test_they_lose_the_instruments_and_are_scaled_to_the_plain_total(self):
        instrumented = [Start(None, {"loader": 800, "wrapper": 0, "initialisers": ns, "main": 100})
                        for ns in (190, 200, 9000)]
        self.assertEqual(median_phases(instrumented, 2000, exec_ns=300, instruments_ns=100),
                         {"exec": 600, "loader": 800, "initialisers": 400, "main": 200})

    def test_the_modules_add_up_to_the_imports_when_each_start_has_another_slow_one(self):
        imports = [Import(name, "bot.py", 1, False) for name in "abc"]
        instrumented = [Start(None, {}, {own: 40 if own == slow else 10 for own in imports})
                        for slow in imports]
        self.assertEqual(list(median_imports(instrumented, 60 * MS).values()), [20 * MS] * 3)


class Findings(unittest.TestCase):
    def test_none_where_there_is_nothing_to_gain(self):
        self.assertEqual(found({"loader": 0.5}, turns(0.03, 0.01), libraries=["libm.so.6"]), [])
        self.assertEqual(found({"main": 50, "initialisers": 1}), [])

    def test_libstdcxx_costs_what_the_loader_takes_beyond_the_floors(self):
        self.assertEqual(found({"loader": 1.4}, libraries=["libm.so.6", "libstdc++.so.6"]),
                         [("libstdc++", 1)])
        self.assertEqual(found({"loader": 5.4}, libraries=["libcurl.so.4", "libstdc++.so.6"]),
                         [("libraries", 5)])

    def test_an_interpreters_libraries_are_not_the_bots(self):
        self.assertEqual(found({"loader": 5, "initialisers": 5}, libraries=["libnode.so.108"],
                               command=["node", "bot.js"]), [])

    def test_a_program_from_path_is_no_interpreter_for_having_arguments(self):
        for command in ["cat", "--fast"], ["cat", __file__], ["./mine", __file__]:
            self.assertIsNone(profile({}, command=command).interpreter)
        for command in ["node", __file__], ["java", "Main"], ["env/python3.11", "-m", "bot"]:
            self.assertEqual(profile({}, command=command).interpreter, Path(command[0]).name)

    def test_three_at_most_with_what_is_charged_first(self):
        self.assertEqual(found({"loader": 1.4, "initialisers": 3, "wrapper": 2}, turns(0.6, 0.1),
                               libraries=["libstdc++.so.6"]),
                         [("first turn", 0.5), ("initialisers", 3), ("wrapper", 2)])

    def test_set_up_is_told_from_thought_and_from_noise(self):
        self.assertEqual(found({}, turns(50, 48, 45, 43)), [])
        self.assertEqual(found({}, turns(30, 2, 25, 1)), [])
        self.assertEqual(found({}, turns(2, 0.1), turns(0.1, 0.1), turns(2, 0.1)), [])
        self.assertEqual(found({}, turns(50, 50, 50, 50, 50, 0, 0, 0, stones=58)), [])
        self.assertEqual(found({}, turns(90, 50, 50, 50)), [("first turn", 40)])

    def test_set_up_is_found_in_any_early_turn(self):
        self.assertEqual(found({}, turns(20, 38, *[0] * 10)), [("first turn", 58)])
        finding, = reviewed({}, turns(*[1] * 6, 9, *[1] * 5)).findings
        self.assertEqual((finding.cost_ns, "turn 7" in finding.advice), (8 * MS, True))

    def test_a_short_game_hides_no_set_up(self):
        self.assertEqual(found({}, turns(100)), [("first turn", 100)])
        self.assertEqual(found({}, turns(20), turns(20, 38, 1, 1)), [("first turn", 56)])

    def test_the_very_first_turn_must_be_far_slower_than_every_other_first(self):
        self.assertEqual(found({}, turns(1, 1), first=turns(801)), [("first game", 800)])
        self.assertEqual(found({}, turns(1, 1), turns(600, 1), first=turns(801)), [])
        self.assertEqual(found({}, turns(1, 1), first=turns(20)), [])

    def test_a_first_start_must_be_far_slower(self):
        self.assertEqual(found({}, first=started_in(2500.72)), [("first start", 2500)])
        self.assertEqual(found({}, first=started_in(20)), [])
        self.assertEqual(found({}, first=started_in(300, interference_ms=280)), [])
        self.assertEqual(found({"main": 200}, first=started_in(280)), [])

    def test_a_busy_machine_is_named(self):
        for interference_ms, expected in (400, True), (10, False):
            busy = profile({}, start=started_in(828, interference_ms))
            verdict = replace(verdict_of(busy, busy), summary=None)
            self.assertEqual("machine is busy" in report.details("bot", busy, verdict), expected)


class Summary(unittest.TestCase):
    def test_a_small_start_needs_no_change_and_keeps_its_findings(self):
        said = reviewed({"initialisers": 29.28})
        self.assertEqual(said.summary, "It starts in 30.0 ms, 1.00% of the 3,000 ms limit. "
                         "That time is free and small, so nothing needs changing.")
        self.assertEqual([finding.kind for finding in said.findings], ["initialisers"])

    def test_only_a_slow_start_or_a_charge_gets_orders(self):
        def advice(*arguments):
            said = reviewed(*arguments, libraries=["libstdc++.so.6"], command=["./bot"],
                            imports_ns={Import("big", "bot.py", 3, False): 90 * MS})
            return [finding.advice for finding in said.findings]

        self.assertEqual(advice({"loader": 20, "imports": 100}), [
            "import big (bot.py:3): with all that it loads.", "loading libstdc++.so.6."])
        self.assertEqual([text.endswith(tuple(REMEDIES.values())) for text in
                          advice({"imports": 100}, turns(5, 0.1))], [True, False])
        wrapper, imported = advice({"wrapper": 400, "imports": 100})
        self.assertIn("`./bot`. Skip it, but keep any folder, PATH and other variables", wrapper)
        self.assertIn(REMEDIES["import"], imported)

    def test_what_cannot_be_separated_is_said_plainly(self):
        self.assertIn("python3 and any imports cannot be",
                      reviewed({}, command=["python3", "bot.py"]).caveat)
        self.assertIn("Imports of 30.0 ms cannot be", reviewed({"imports": 30}).caveat)
        self.assertIn("left no marks", reviewed({"unseparated": 1}).caveat)
        self.assertIn("The programs that it starts cannot be", reviewed({}, processes=2).caveat)

    def test_a_start_over_the_limit_has_its_profile_and_fails(self):
        late = replace(started_in(4000), forfeit="it is too slow", was_examined=True)
        for slow, cause in [(profile({"main": 4000}, first=late, start=started_in(4000)), "slow"),
                            (profile({"main": 2990}, start=started_in(3010)), "took 3.01 s")]:
            verdict = verdict_of(slow, profile({}))
            self.assertFalse(slow.passes)
            self.assertIn("over the limit loses the game", verdict.summary)
            self.assertEqual(verdict.findings[0].kind, "main")
            self.assertRegex(report.fault(slow), f"^said OK too late: .*{cause}$")

    def test_the_legend_explains_each_phase_that_is_shown(self):
        lines = report.legend([profile({"unseparated": 1})]).splitlines()
        self.assertEqual([line.split()[1] for line in lines],
                         ["exec:", "loader:", "initialisers:", "main:", "unseparated:"])

    def test_the_table_fits_a_terminal(self):
        profiles = {"textbook.py": profile({}, ratio_to_floor=Estimate(1.1, 1, 1.2))}
        self.assertLessEqual(max(map(len, report.overview(profiles, False).splitlines())), 80)

    def test_it_reassures_no_bot_that_is_slow_or_charged_or_broken(self):
        self.assertIn("50.00% of the 3,000 ms limit", reviewed({}, first=started_in(1500)).summary)
        for said in (reviewed({"main": 400}), reviewed({}, first=started_in(1500)),
                     reviewed({}, turns(5, 0.1)), reviewed({}, first=play_of(1, forfeit="crash"))):
            self.assertNotIn("nothing needs changing", said.summary)


class Imports(unittest.TestCase):
    def costs_ms(self, *lines):
        """A line is (began_ms, ended_ms, module, its file, its importer, the line there).

        OK comes at 1,000 ms.
        """
        log = [(0, "lib"), *((began * MS, ended * MS, *rest) for began, ended, *rest in lines)]
        costs = read_log("".join(f"{line!r}\n" for line in log), 1000 * MS)[1]
        return {own and f"{own.name} {own.file}:{own.line}": ns / MS for own, ns in costs.items()}

    def test_an_import_pays_for_all_that_it_is_first_to_load(self):
        self.assertEqual(self.costs_ms((3, 13, "shared", "lib/shared.py", "lib/big.py", 1),
                                       (13, 63, "heavy", "lib/heavy.py", "lib/big.py", 2),
                                       (0, 100, "big", "lib/big.py", "bot.py", 1),
                                       (100, 105, "other", "lib/other.py", "bot.py", 2)),
                         {"big bot.py:1": 100, "other bot.py:2": 5})

    def test_the_bots_module_does_not_pay_for_the_libraries_that_it_names(self):
        self.assertEqual(self.costs_ms((1, 31, "big", "lib/big.py", "tables.py", 4),
                                       (0, 40, "tables", "tables.py", "bot.py", 1),
                                       (40, 2000, "engine", "engine.py", "bot.py", 2)),
                         {"big tables.py:4": 30, "tables bot.py:1": 10})

    def test_only_what_the_bot_wrote_is_named(self):
        self.assertEqual(self.costs_ms((1, 9, "xml", "lib/xml.py", "bot.py", 1),
                                       (0, 10, "xml.dom", "lib/dom.py", "bot.py", 1),
                                       (10, 20, "_strptime", "lib/_strptime.py", "bot.py", 2),
                                       (20, 30, "lazy", "lib/lazy.py", "lib/dom.py", 9)),
                         {"xml.dom bot.py:1": 10, None: 20})
