"""The report of `make bench`, on results that are made up."""
import json
import unittest
from dataclasses import replace
from pathlib import Path

from made_up import play_of
from nimbench.commands import Commands
from nimbench.latency.evidence import ONE_CPU, Evidence
from nimbench.latency.overhead import summarise
from nimbench.latency.verdict import verdict_of
from nimbench.outcome import Coverage
from nimbench.play import FLOOR, LONGEST_GAME, MS, NIMBOT
from nimbench.stats import exactly
from nimbench.suite import report
from nimbench.suite.results import Results, Stamp, safety_targets
from nimbench.suite.targets import Target

STAMP = Stamp("9.8.7", "abc1234", "2030-01-02", "Some CPU", "g++ 12")
LOADED = play_of(0, replace(LONGEST_GAME, busy=8), turns_ns=[20 * MS, 10 * MS])
COMMANDS = Commands("build")


def verdict(*plays):
    return verdict_of(Evidence(plays, 1, [Coverage("fixed games", 1, 1)]))


def results_of(nimbots_ms=2, user=None):
    timed = {FLOOR: [play_of(0, turns_ns=[9000, 10_000])],
             NIMBOT: [play_of(0, turns_ns=[9, 10_200])]}
    verdicts = {user: verdict(play_of(1000))} if user else {}
    verdicts[NIMBOT] = verdict(play_of(0, turns_ns=[nimbots_ms * MS - MS // 2, MS // 2],
                                       positions=[(50, 50), (49, 49)]))
    turns = summarise({ONE_CPU: timed})
    return Results(STAMP, {user: user} if user else {}, verdicts, turns, turns,
                   summarise({"8 busy": {NIMBOT: [LOADED]}}), [LOADED], {}, {}, {}, [], None)


def ending(results, *more_targets):
    text = report.as_text(results, [*safety_targets(results), *more_targets], COMMANDS, "report.md")
    return [" ".join(part.split()) for part in text.split("\n\n")[-3:]]


class Ending(unittest.TestCase):
    def test_it_gives_the_answer_alone_and_under_load_and_beside_the_floor(self):
        self.assertEqual(ending(results_of())[1:], [
            "Alone, nimbot's slowest turn took 1.50 ms and its costliest game 2.00 ms, 0.20% of "
            "the 1,000 ms clock. Beside up to 8 busy processes they took 20.0 ms and 30.0 ms, "
            "3.00% of it. Its median turn takes 1.020× as long as that of the floor, a program "
            "that only reads and writes.", "The check of all 2 targets passes."])

    def test_a_missed_target_is_named_with_its_bearing_on_the_judge(self):
        self.assertIn("Missed: speed. That does not matter on the judge",
                      ending(results_of(), Target("speed", exactly(2), "≤", 1))[-1])
        self.assertIn("Missed: most clock in any game. That matters on the judge",
                      ending(results_of(nimbots_ms=80))[-1])

    def test_a_users_verdict_follows_the_tables_and_comes_before_nimbots(self):
        self.assertRegex(ending(results_of(user="mine.cpp"))[0], "^mine.cpp FAILS.* build/nimarena")


class Files(unittest.TestCase):
    def page(self, results):
        return report.as_markdown(results, safety_targets(results), COMMANDS, [Path("a/load.png")])

    def test_the_page_and_the_json_have_the_same_stamp(self):
        results = results_of()
        stamp = json.loads(report.as_json(results, []))["stamp"]
        self.assertEqual(list(stamp), ["version", "commit", "date", "processor", "compiler"])
        for value in stamp.values():
            self.assertIn(value, self.page(results))

    def test_the_page_has_the_users_bots_first_and_its_charts_beside_it(self):
        page = self.page(results_of(user="mine.cpp"))
        self.assertLess(page.index("mine.cpp FAILS"), page.index("Alone, nimbot"))
        self.assertIn("A worst game is the highest of all the samples", page)
        self.assertTrue(page.endswith("](load.png)"))

    def test_a_name_stays_text_in_the_page(self):
        page = self.page(results_of(user="<img src=x> [a](b) *c*"))
        self.assertIn(r"| \<img src=x> [a]\(b) \*c\* |", page)
        outside_code = [line for line in page.splitlines() if not line.startswith("    ")]
        self.assertNotRegex("\n".join(outside_code), r"(?<!\\)<img")
