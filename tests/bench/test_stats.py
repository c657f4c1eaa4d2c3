"""Intervals, rounds and targets, on figures that are made up."""
import math
import random
import statistics
import unittest
from itertools import count

from made_up import play_of
from nimbench import stats
from nimbench.play import Forfeit
from nimbench.rounds import Deadline, Effort, interleave
from nimbench.stats import Estimate
from nimbench.suite.targets import Target, render_targets


def students_tail(t, degrees, steps=2000):
    """With t = tan(angle) * sqrt(degrees), the density is a power of the angle's cosine."""
    def area_beyond(low):
        width = (math.pi / 2 - low) / steps
        return width * sum(math.cos(low + (step + 0.5) * width) ** (degrees - 1)
                           for step in range(steps))

    return area_beyond(math.atan(t / math.sqrt(degrees))) / area_beyond(0) / 2


class Intervals(unittest.TestCase):
    def test_a_medians_ends_are_the_ranks_of_the_sign_test(self):
        for rounds, rank in (1, 1), (8, 1), (9, 2), (20, 6), (100, 40):
            self.assertEqual(stats.estimate([[value] for value in range(1, rounds + 1)]),
                             Estimate((rounds + 1) / 2, rank, rounds + 1 - rank))

    def test_they_hold_the_truth_though_the_turns_of_a_round_move_together(self):
        rng = random.Random(1)

        def rounds(centre):
            shifts = [rng.gauss(centre, 3) for _ in range(25)]
            return [[rng.gauss(shift, 1) for _ in range(20)] for shift in shifts]

        for percent in 50, 99:
            ratios = [stats.ratio(rounds(110), rounds(100), percent) for _ in range(100)]
            self.assertGreaterEqual(sum(own.low <= 1.1 <= own.high for own in ratios), 90)
            self.assertLess(max(own.high / own.low for own in ratios), 1.1)

    def test_equal_contenders_fall_outside_as_often_on_each_side(self):
        rng = random.Random(1)
        for rounds in 9, 20:
            ratios = [stats.ratio(*([[rng.gauss(100, 3)] for _ in range(rounds)] for _ in "ab"))
                      for _ in range(600)]
            for outside in sum(own.high < 1 for own in ratios), sum(own.low > 1 for own in ratios):
                self.assertTrue(4 <= outside <= 24, f"{outside} of 600, over {rounds} rounds")

    def test_a_tail_is_seen_where_the_median_is_the_same(self):
        slow_tail, flat = [[1] * 48 + [5, 5]] * 60, [[1] * 50] * 60
        for percent, expected in (50, 1), (99, 5):
            self.assertEqual(stats.ratio(slow_tail, flat, percent).value, expected)

    def test_drift_that_both_share_cancels(self):
        above, below = ([[factor * speed] for speed in range(1, 30)] for factor in (2, 1))
        for percent in 50, 99:
            self.assertEqual(stats.ratio(above, below, percent), stats.exactly(2))
        self.assertAlmostEqual(stats.tested_ratio(above, below, statistics.fmean).low, 2)

    def test_the_table_is_students(self):
        batches = range(stats.FEWEST_BATCHES, stats.MOST_BATCHES + 1)
        for count_of_batches, t in zip(batches, stats.STUDENTS_T, strict=True):
            self.assertAlmostEqual(students_tail(t, count_of_batches - 1) / stats.MOST_CHANCE, 1, 2)

    def test_a_tested_ratio_is_students_interval_on_the_logs(self):
        ratio = stats.tested_ratio([[math.e], [1 / math.e]] * 5, [[1]] * 10, statistics.median)
        self.assertAlmostEqual(math.log(ratio.high), 4.297 / 3)
        self.assertAlmostEqual(ratio.low * ratio.high, 1)


class Interleaving(unittest.TestCase):
    def test_a_forfeit_ends_only_its_own_trials_and_no_result_is_lost(self):
        good, bad = count(), count()

        def fail_at_five():
            if (number := next(bad)) == 5:
                raise Forfeit(play_of(1, forfeit="five"))
            return number

        samples = interleave({"good": good.__next__, "bad": fail_at_five},
                             Effort(8, seconds=math.inf, trials=1))
        self.assertEqual(samples["good"].untimed + samples["good"].results, list(range(next(good))))
        self.assertEqual(len(samples["good"].rounds), 8)
        self.assertEqual(samples["bad"].untimed + samples["bad"].results, [0, 1, 2, 3, 4])
        self.assertEqual(samples["bad"].forfeit, "five")

    def test_the_fewest_rounds_are_played_however_long_they_take(self):
        samples = interleave({"a": int}, Effort(100, seconds=0, fewest_rounds=3))
        self.assertEqual(len(samples["a"].rounds), 3)

    def test_past_the_deadline_the_warm_up_is_the_only_round(self):
        samples = interleave({"a": int}, Effort(5, seconds=600), Deadline(0))
        self.assertEqual(samples["a"].rounds, [[0]])
        self.assertEqual(list(Deadline(0).cut(count())), [0])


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
