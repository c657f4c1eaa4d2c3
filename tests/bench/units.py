"""nimbench's arithmetic, on figures that are made up. test_nimbench.c runs this."""
import random
import unittest

from nimbench import compare, stats
from nimbench.suite.targets import Target
from nimbench.rounds import Effort, interleave
from nimbench.stats import Estimate
from nimbench.timer import Forfeit


class Intervals(unittest.TestCase):
    def test_a_resample_is_the_percentile_of_the_rounds_drawn(self) -> None:
        rng = random.Random(1)
        rounds = [[rng.randrange(50) for _ in range(rng.randint(1, 9))] for _ in range(7)]
        for percent in 1, 50, 99:
            self.assertEqual(stats.resampled(rounds, percent), [
                stats.percentile(stats.pooled([own * times for own, times in zip(rounds, draw)]),
                                 percent) for draw in stats.draws(7)])

    def test_they_hold_the_truth_though_the_turns_of_a_round_move_together(self) -> None:
        rng = random.Random(1)

        def rounds(centre: float) -> stats.Rounds:
            shifts = [rng.gauss(centre, 3) for _ in range(25)]
            return [[rng.gauss(shift, 1) for _ in range(20)] for shift in shifts]

        ratios = [stats.ratio(rounds(110), rounds(100)) for _ in range(100)]
        self.assertGreaterEqual(sum(own.low <= 1.1 <= own.high for own in ratios), 90)
        self.assertLess(max(own.relative_width for own in ratios), 0.1)

    def test_drift_that_both_share_cancels(self) -> None:
        speeds = range(1, 30)
        for percent in 50, 99:
            self.assertEqual(stats.ratio([[2 * speed] for speed in speeds],
                                         [[speed] for speed in speeds], percent), stats.exactly(2))


class Verdicts(unittest.TestCase):
    def test_a_change_must_clear_the_threshold_with_its_whole_interval(self) -> None:
        for low, high, expected in [(1.03, 1.1, "slower"), (1.01, 1.1, "unclear"),
                                    (0.99, 1.01, "the same"), (0.9, 0.99, "unclear"),
                                    (0.9, 0.97, "faster"), (0.9, 1.1, "unclear")]:
            self.assertEqual(compare.verdict(Estimate(low, low, high), 0.02), expected)

    def test_a_target_is_missed_only_by_its_whole_interval(self) -> None:
        for sign, bound, expected in [("≤", 4, "yes"), ("≤", 1.5, "straddles"), ("≤", 0.5, "NO"),
                                      ("≥", 0.5, "yes"), ("≥", 2.5, "straddles"), ("≥", 4, "NO")]:
            target = Target("", Estimate(2, 1, 3), sign, bound)
            self.assertEqual((target.verdict, target.met), (expected, expected != "NO"))
        self.assertFalse(Target("", None, "≤", 1).met)


class Interleaving(unittest.TestCase):
    def test_it_stops_once_precise(self) -> None:
        samples = interleave({"a": int}, Effort(100, seconds=600),
                             lambda so_far: len(so_far["a"].rounds) >= 30)
        self.assertEqual(len(samples["a"].rounds), 40)

    def test_a_forfeit_ends_only_its_own_trials(self) -> None:
        def fail_at_three(number: int) -> int:
            if number == 3:
                raise Forfeit("three")
            return number

        samples = interleave({"good": int, "bad": fail_at_three}, Effort(5, seconds=600, trials=1))
        self.assertEqual(samples["good"].results, [0, 1, 2, 3, 4])
        self.assertEqual((samples["bad"].results, samples["bad"].forfeit), ([0, 1, 2], "three"))


if __name__ == "__main__":
    unittest.main()
