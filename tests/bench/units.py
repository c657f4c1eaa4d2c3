"""nimbench's arithmetic, on figures that are made up. test_nimbench.c runs this."""
import random
import unittest
from collections.abc import Sequence

from nimbench import compare, stats
from nimbench.startup import findings, phases
from nimbench.suite.targets import Target
from nimbench.startup.phases import Phases
from nimbench.rounds import Effort, interleave
from nimbench.stats import Estimate
from nimbench.timer import Forfeit

MS = 1e6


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


class Startup(unittest.TestCase):
    FLOOR = {"exec": 0.3 * MS, "loader": 0.4 * MS, "initialisers": 0, "main": 0.02 * MS}

    def found(self, changes: dict[str, float], libraries: Sequence[str] = (),
              turns_ns: tuple[float, float] = (0, 0)) -> list[tuple[str, float]]:
        return [(own.kind, own.cost_ns / MS) for own in findings.findings(
            Phases(self.FLOOR | changes, {}), Phases(self.FLOOR, {}), libraries, *turns_ns)]

    def test_phases_lose_the_instruments_and_add_up_to_the_plain_total(self) -> None:
        runs = [Phases({"loader": 800, "wrapper": 0, "initialisers": ns, "main": 100}, {})
                for ns in (190, 200, 9000)]
        self.assertEqual(phases.split(2000, runs, exec_ns=300, instruments_ns=100).phases,
                         {"exec": 600, "loader": 800, "initialisers": 400, "main": 200})

    def test_no_finding_where_there_is_nothing_to_gain(self) -> None:
        self.assertEqual(self.found({"loader": 0.5 * MS}, ["libm.so.6"], (0.03 * MS, 0)), [])
        self.assertEqual(self.found({}, turns_ns=(11 * MS, 10 * MS)), [])
        self.assertEqual(self.found({"main": 50 * MS, "initialisers": 1 * MS}), [])

    def test_libstdcxx_costs_what_the_loader_takes_beyond_the_floors(self) -> None:
        self.assertEqual(self.found({"loader": 1.4 * MS}, ["libm.so.6", "libstdc++.so.6"]),
                         [("libstdc++", 1)])

    def test_three_at_most_with_what_is_charged_first(self) -> None:
        faults = {"loader": 1.4 * MS, "initialisers": 3 * MS, "wrapper": 2 * MS}
        self.assertEqual(self.found(faults, ["libstdc++.so.6"], (0.6 * MS, 0.1 * MS)),
                         [("first turn", 0.5), ("initialisers", 3), ("wrapper", 2)])


if __name__ == "__main__":
    unittest.main()
