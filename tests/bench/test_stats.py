"""Intervals, rounds and targets, on figures that are made up."""
import ast
import io
import random
import unittest
from contextlib import redirect_stderr
from functools import partial
from itertools import count
from pathlib import Path
from statistics import fmean, median
from unittest import mock

from made_up import Simulation
from nimbench import stats
from nimbench.latency.overhead import pooled
from nimbench.outside.clock import Clock, Deadline, unpaused
from nimbench.outside.rounds import Rounds, interleave
from nimbench.outside.tools import with_progress
from nimbench.stats import Estimate
from nimbench.suite.targets import Target, targets_in_words
from nimbench.text import paragraph


class Intervals(unittest.TestCase):
    def test_a_ratio_is_the_quotient_of_its_figures(self):
        old, new = [900] + [1] * 91, [5] * 92
        self.assertEqual(stats.ratio(new, old, fmean).value, fmean(new) / fmean(old))

    def test_its_end_is_where_swapping_pairs_begins_to_reject(self):
        def p_value_at_the_low_end():
            old, new = ([rng.gauss(centre, 10) for _ in range(11)] for centre in (100, 120))
            low = stats.ratio(new, old, fmean).low
            sums = [0]
            for gap in (above - low * below for above, below in zip(new, old)):
                sums = [total + sign * gap for total in sums for sign in (1, -1)]
            return fmean(total >= sums[0] for total in sums)

        rng = random.Random(1)
        self.assertAlmostEqual(fmean(p_value_at_the_low_end() for _ in range(40)), 0.025,
                               delta=0.004)

    def test_they_hold_the_truth_though_the_turns_of_a_round_move_together(self):
        rng = random.Random(1)

        def rounds(centre):
            shifts = [rng.gauss(centre, 3) for _ in range(25)]
            return [[rng.gauss(shift, 1) for _ in range(4)] for shift in shifts]

        for percent in 50, 99:
            ratios = [stats.ratio(rounds(110), rounds(100), partial(pooled, percent))
                      for _ in range(50)]
            self.assertGreaterEqual(sum(each.low <= 1.1 <= each.high for each in ratios), 45)
            self.assertLess(max(each.high / each.low for each in ratios), 1.2)

    def test_equal_contenders_fall_outside_as_often_on_each_side(self):
        rng = random.Random(1)
        ratios = [stats.ratio(*([rng.gauss(100, 3) for _ in range(9)] for _ in "ab"), median)
                  for _ in range(600)]
        for outside in sum(each.high < 1 for each in ratios), sum(each.low > 1 for each in ratios):
            self.assertTrue(4 <= outside <= 24, f"{outside} of 600")

    def test_a_tail_is_seen_where_the_median_is_the_same(self):
        slow_tail, flat = [[1] * 48 + [5, 5]] * 20, [[1] * 50] * 20
        for percent, expected in (50, 1), (99, 5):
            self.assertEqual(stats.ratio(slow_tail, flat, partial(pooled, percent)).value, expected)

    def test_what_a_pair_shares_is_no_noise(self):
        above, below = ([factor * speed for speed in range(1, 30)] for factor in (2, 1))
        for figure in median, fmean:
            self.assertEqual(stats.ratio(above, below, figure), stats.exactly(2))


class Interleaving(unittest.TestCase):
    def test_one_that_drops_out_ends_only_its_own_trials_and_no_result_is_lost(self):
        results = interleave({"good": count(10).__next__, "bad": count().__next__}, Rounds(8),
                             is_last=lambda number: number == 5)
        self.assertEqual(results, {"good": list(range(10, 18)), "bad": list(range(6))})

    def test_the_order_changes(self):
        ticks = count().__next__
        results = interleave({"a": ticks, "b": ticks}, Rounds(60))
        self.assertEqual({tick % 2 for tick in results["a"]}, {0, 1})

    def test_the_fewest_rounds_are_played_however_long_they_take(self):
        self.assertEqual(len(interleave({"a": int}, Rounds(100, 0, fewest_rounds=3))["a"]), 3)

    def test_past_the_deadline_there_is_one_round(self):
        self.assertEqual(interleave({"a": int}, Rounds(5), Deadline(0)), {"a": [0]})


class Pauses(unittest.TestCase):
    def test_a_pause_costs_no_time_and_its_step_is_tried_again(self):
        def step():
            simulation.seconds += 1
            if (number := next(tries)) == 0:
                simulation.seconds += 60
                clock.note_pause()
            return number

        with Simulation() as simulation:
            clock, tries = Clock(), count()
            with mock.patch("nimbench.outside.clock.CLOCK", clock):
                deadline = Deadline.after(10)
                self.assertEqual((unpaused(step), deadline.seconds_left), (1, 9))


class Tests(unittest.TestCase):
    def test_the_sign_test_counts_the_ways_to_lose_so_seldom(self):
        self.assertEqual([stats.sign_test(10, 0), stats.sign_test(9, 1), stats.sign_test(0, 0)],
                         [1 / 1024, 11 / 1024, 1])

    def test_mann_whitney_is_one_sided_and_takes_close_values_as_ties(self):
        low, high = range(10), range(100, 110)
        # U is 100, with a mean of 50 and a variance of 175.
        self.assertAlmostEqual(stats.mann_whitney(high, low, 0), 7.85e-5, delta=1e-7)
        self.assertGreater(stats.mann_whitney(low, high, 0), 0.999)
        self.assertEqual(stats.mann_whitney(high, low, tie=200), 0.5)


class Deadlines(unittest.TestCase):
    def test_no_step_begins_if_one_like_the_last_would_end_too_late(self):
        with Simulation() as simulation:
            for _ in Deadline.after(10).at_least_one(count()):
                simulation.seconds += 4
            self.assertEqual(simulation.seconds, 8)
            self.assertEqual(list(Deadline.after(0).as_many_as_fit([1])), [])

    def test_a_log_is_told_how_long_the_planned_games_will_take(self):
        with Simulation() as simulation, redirect_stderr(io.StringIO()) as log:
            def games():
                for game in range(20):
                    simulation.seconds += 2
                    yield game

            list(with_progress("bot", games(), Deadline.after(600), planned=90))
        self.assertEqual(log.getvalue(), "bot: game 15 of 90, about 2 min left\n")


def imports_of(path):
    """The dotted names that a module imports, in whichever form."""
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = ".".join(path.parts[1:-node.level]) + "." if node.level else ""
            module = f"{node.module}." if node.module else ""
            yield from (f"{package}{module}{alias.name}" for alias in node.names)


class Paragraphs(unittest.TestCase):
    def test_a_time_stays_on_one_line_with_its_unit(self):
        self.assertEqual(paragraph("x" * 75 + " 23.8 ms"), "x" * 75 + "\n23.8 ms")


class Imports(unittest.TestCase):
    def test_they_follow_the_flow(self):
        judging = r"\w+\.(verdict|conclusion|report)|worst_report"
        touching = r"outside|\w+\.(measure|worst_game)"
        for files, barred in [
                ("outside/*.py", r"(?!outside\.|play\.|text\.)\w+"),
                ("search/*.py", "outside|latency|compare|startup"),
                ("*/measure.py", judging), ("latency/worst_game.py", judging),
                ("*/verdict.py", rf"{touching}|\w+\.report"),
                ("compare/rows.py", touching), ("compare/suspects.py", touching)]:
            paths = list(Path("bench/nimbench").glob(files))
            self.assertTrue(paths)
            for path in paths:
                for name in imports_of(path):
                    self.assertNotRegex(name, rf"^nimbench\.({barred})\b", path)


class Targets(unittest.TestCase):
    def test_a_target_is_missed_only_by_its_whole_interval(self):
        for sign, bounds in ("≤", (4, 1.5, 0.5)), ("≥", (0.5, 2.5, 4)):
            targets = [Target("", Estimate(2, 1, 3), sign, bound) for bound in bounds]
            self.assertEqual([(target.verdict, target.is_missed) for target in targets],
                             [("passes", False), ("inconclusive", False), ("fails", True)])
        unmeasured = Target("", None, "≤", 1)
        self.assertEqual((unmeasured.verdict, unmeasured.is_missed), ("inconclusive", True))

    def test_the_last_lines_name_each_target_that_does_not_pass(self):
        kept, noisy, missed = (Target(name, Estimate(2, 1, 3), "≤", bound)
                               for name, bound in (("kept", 4), ("noisy", 2), ("slow", 0.5)))
        self.assertEqual(targets_in_words([kept, kept]), "The check of all 2 targets passes.")
        self.assertEqual(targets_in_words([kept, noisy]), "The check of the targets is "
                         "inconclusive. The interval straddles the bound: noisy.")
        self.assertIn("fails. Missed: slow. ", targets_in_words([kept, noisy, missed]))
