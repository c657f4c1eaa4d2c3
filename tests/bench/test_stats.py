"""Intervals, rounds and targets, on figures that are made up."""
import random
import unittest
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
from nimbench.stats import Estimate
from nimbench.suite.targets import Target, render_targets


class Intervals(unittest.TestCase):
    def test_a_ratio_is_the_quotient_of_its_figures(self):
        old, new = [900] + [1] * 91, [5] * 92
        self.assertEqual(stats.ratio(new, old, fmean).value, fmean(new) / fmean(old))

    def test_its_end_is_where_swapping_pairs_begins_to_reject(self):
        rng = random.Random(1)
        old, new = ([rng.gauss(centre, 10) for _ in range(12)] for centre in (100, 120))
        low = stats.ratio(new, old, fmean).low
        sums = [0]
        for gap in (above - low * below for above, below in zip(new, old)):
            sums = [total + sign * gap for total in sums for sign in (1, -1)]
        self.assertAlmostEqual(fmean(total >= sums[0] for total in sums), 0.025, delta=0.02)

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
                self.assertEqual((unpaused(step), deadline.left), (1, 9))


class Imports(unittest.TestCase):
    def test_they_follow_the_flow(self):
        for files, barred in [
                ("outside/*.py", "grade|worst|search|latency|compare|startup"),
                ("search/*.py", "outside|latency|compare|startup"),
                ("*/measure.py", r"\w+\.(verdict|report)"),
                ("*/verdict.py", r"outside|\w+\.(measure|report)")]:
            paths = list(Path("bench/nimbench").glob(files))
            self.assertTrue(paths)
            for path in paths:
                self.assertNotRegex(path.read_text(), rf"from nimbench\.({barred})", path)


class Targets(unittest.TestCase):
    def test_a_target_is_missed_only_by_its_whole_interval(self):
        for sign, bound, expected in [("≤", 4, "yes"), ("≤", 1.5, "straddles"), ("≤", 0.5, "NO"),
                                      ("≥", 0.5, "yes"), ("≥", 2.5, "straddles"), ("≥", 4, "NO")]:
            target = Target("", Estimate(2, 1, 3), sign, bound)
            self.assertEqual((target.verdict, target.met), (expected, expected != "NO"))
        self.assertFalse(Target("", None, "≤", 1).met)

    def test_the_last_lines_name_what_is_not_shown(self):
        text = render_targets([Target(name, Estimate(2, 1, 3), "≤", bound)
                               for name, bound in (("noisy", 2), ("kept", 4))])
        self.assertEqual(text.splitlines()[-1],
                         "Not shown, as its interval straddles the bound: noisy.")
        self.assertEqual(text.count("Not shown"), 1)
