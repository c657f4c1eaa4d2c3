"""nimbench's arithmetic, on figures that are made up. test_latency.c runs this."""
import math
import random
import unittest
from functools import reduce
from operator import xor

from nimbench import spread, stats
from nimbench.compare import games, turns, verdict
from nimbench.rounds import NEVER, Deadline, Effort, interleave
from nimbench.spread import Fixture
from nimbench.stats import Estimate
from nimbench.suite.targets import Target
from nimbench.timer import Forfeit, Game
from nimbench.worst import Scorebook

MS = 1_000_000
FIXTURES = spread.from_both_seats(spread.spread(1))


def game_of(ms, forfeit=None):
    return Game(0, [round(ms * MS)], [[1]], forfeit, timed_out=ms >= 1000)


class MadeUpBook(Scorebook):
    """Its games come from a function of the fixture, and of how often that has been played."""

    def __init__(self, game_for):
        super().__init__(None, "made up")
        self.game_for = game_for

    def play(self, fixture):
        self.plays[fixture].append(self.game_for(fixture, len(self.plays[fixture])))
        return self.plays[fixture][-1]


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

    def test_equal_contenders_fall_outside_as_often_on_each_side(self):
        rng = random.Random(1)
        for count in 8, 20:
            ratios = [stats.ratio(*([[rng.gauss(100, 3)] for _ in range(count)] for _ in "ab"))
                      for _ in range(300)]
            for outside in sum(own.high < 1 for own in ratios), sum(own.low > 1 for own in ratios):
                self.assertTrue(2 <= outside <= 16, f"{outside} of 300, over {count} rounds")

    def test_a_ratio_of_means_holds_the_truth(self):
        rng = random.Random(1)
        ratios = [stats.ratio_of_means([(ns * rng.gauss(1.5, 0.2), ns) for ns in range(1, 81)])
                  for _ in range(400)]
        self.assertTrue(365 <= sum(own.low <= 1.5 <= own.high for own in ratios) <= 395)

    def test_the_chance_of_a_ratio_is_students(self):
        # One-sided critical values from the tables, for 1 and 9 degrees of freedom.
        for count, t, chance in (2, 12.706, 0.025), (10, 2.262, 0.025), (10, 4.297, 0.001):
            mean = t / math.sqrt(count - 1)
            pairs = [(math.exp(mean + (-1) ** i), 1) for i in range(count)]
            self.assertAlmostEqual(stats.chance_of_ratio(pairs) / chance, 1, places=2)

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
            self.assertEqual(verdict.verdict(Estimate(low, low, high), 0.02), expected)

    def test_a_bot_that_varies_by_chance_is_not_slower_than_itself(self):
        rng = random.Random(1)
        rows = [verdict.of_medians("", *([[rng.expovariate(1)] for _ in range(8)] for _ in "ab"),
                                   threshold=0.02) for _ in range(200)]
        self.assertLessEqual(sum(row.verdict == "slower" for row in rows), 1)

    def test_a_change_in_a_game_must_be_worth_two_milliseconds(self):
        for old_ms, new_ms, expected in (0.5, 2.4, "the same"), (0.5, 2.6, "slower"), \
                                        (100, 103, "the same"), (100, 90, "faster"):
            row, = games.clock_rows([(game_of(old_ms), game_of(new_ms + noise))
                                     for noise in (-0.01, 0.01) * 10])
            self.assertEqual(row.verdict, expected)

    def test_bots_too_slow_for_rounds_are_judged_by_their_earlier_games(self):
        old, new = books = [MadeUpBook(lambda _, plays, ms=ms: Game(
            (ms + plays) * MS, [MS, MS], [[2], [1]], None, False)) for ms in (50, 2500)]
        pairs = games.play_pairs(*books, FIXTURES[:1], NEVER)
        rows = turns.rows(old, new, FIXTURES[:1], pairs[:6], turns.QUICK, Deadline(0))
        self.assertEqual([(row.name, row.verdict) for row in rows], [
            ("median turn", "the same"), ("first turn", "the same"), ("start-up", "slower")])

    def forfeit_verdict(self, old_loses, new_loses):
        books = [MadeUpBook(lambda own, _, loses=loses: game_of(1, "crash" if loses(own) else None))
                 for loses in (old_loses, new_loses)]
        games.play_pairs(*books, FIXTURES, NEVER)
        row, = games.forfeit_rows(*books, *(book.worst(len(FIXTURES)) for book in books), NEVER)
        return row.verdict

    def test_only_a_forfeit_that_the_old_bot_lacks_is_slower(self):
        def over(count):
            return lambda fixture: len(fixture.start) > count

        for old, new, expected in [(10, 9, "slower"), (9, 8, "slower"), (9, 9, "the same"),
                                   (8, 9, "faster"), (9, 10, "faster")]:
            self.assertEqual(self.forfeit_verdict(over(old), over(new)), expected)
        rng = random.Random(1)
        self.assertEqual(self.forfeit_verdict(FIXTURES[0].__eq__, lambda _: rng.random() < 0.3),
                         "slower")
        for _ in range(20):
            self.assertEqual(self.forfeit_verdict(*[lambda _: rng.random() < 0.5] * 2), "unclear")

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
                raise Forfeit(game_of(1, "three"))
            return number

        samples = interleave({"good": int, "bad": fail_at_three}, Effort(5, seconds=600, trials=1))
        self.assertEqual(samples["good"].results, [0, 1, 2, 3, 4])
        self.assertEqual((samples["bad"].results, samples["bad"].forfeit), ([0, 1, 2], "three"))

    def test_past_the_deadline_the_warm_up_is_the_only_round(self):
        samples = interleave({"a": str}, Effort(5, seconds=600), deadline=Deadline(0))
        self.assertEqual(samples["a"].rounds, [["0"]])


class Spread(unittest.TestCase):
    def test_it_has_every_kind_of_start_whatever_the_seed(self):
        wanted = {(count, lost) for count in range(1, 11) for lost in (False, True)} - {(1, True)}
        for seed in range(5):
            starts = list(spread.spread(seed))
            full = [heaps for heaps in starts if sum(heaps) >= 96]
            self.assertEqual({(len(heaps), reduce(xor, heaps) == 0) for heaps in full}, wanted)
            self.assertTrue(all(min(heaps) >= 1 and sum(heaps) <= 100 for heaps in starts))
            self.assertEqual(starts[:2], [(50, 50), (10,) * 10])

    def test_the_seed_decides_it(self):
        self.assertEqual(list(spread.spread(7)), list(spread.spread(7)))
        self.assertNotEqual(list(spread.spread(7)), list(spread.spread(8)))


class WorstGame(unittest.TestCase):
    HARD, UNLUCKY = Fixture((10,) * 10, "second"), Fixture((50, 50), "first")

    def worst(self, hard_ms, first_plays):
        """`first_plays` replaces the first play of some games."""
        book = MadeUpBook(lambda own, plays: first_plays[own] if own in first_plays and not plays
                          else game_of(hard_ms if own == self.HARD else 1))
        for fixture in FIXTURES:
            book.play(fixture)
        book.replay_costliest(3, NEVER)
        self.assertLess(sum(map(len, book.plays.values())), len(FIXTURES) + 9)
        return book.worst(len(FIXTURES))

    def test_a_stall_is_told_and_not_blamed(self):
        for stalled in game_of(300), game_of(1000, "late"):
            own = self.worst(20, {self.UNLUCKY: stalled})
            self.assertEqual((own.fixture, own.game_ns, own.turn_ns), (self.HARD, 20 * MS, 20 * MS))
            self.assertEqual([stall.fixture for stall in own.stalls], [self.UNLUCKY])
            self.assertEqual(own.forfeits, [])

    def test_long_stalls_in_two_games_are_the_bots_own(self):
        own = self.worst(20, {self.UNLUCKY: game_of(700), FIXTURES[-1]: game_of(600)})
        self.assertEqual((own.fixture, own.game_ns, own.stalls), (self.UNLUCKY, 700 * MS, []))

    def test_a_time_out_counts_near_the_usual_worst_or_a_second_time(self):
        late = game_of(1000, "late")
        for own in (self.worst(900, {self.UNLUCKY: late}),
                    self.worst(20, {self.UNLUCKY: late, self.HARD: late})):
            self.assertEqual((own.forfeits[0].fixture, own.game_ns), (self.UNLUCKY, 1000 * MS))


if __name__ == "__main__":
    unittest.main()
