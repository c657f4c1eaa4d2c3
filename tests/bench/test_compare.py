"""What compare plays, and its verdict and report, with stand-ins for the bots."""
import json
import math
import random
import unittest
from contextlib import nullcontext
from dataclasses import replace
from itertools import count
from types import SimpleNamespace
from unittest import mock

from made_up import play_of, stand_in
from nimbench.compare import measure, report
from nimbench.compare.verdict import (FASTER, NEW, OLD, SAME, SLOWER, UNCLEAR, called,
                                      instruction_row, judge, timed_row)
from nimbench.play import MS, Game
from nimbench.search.first import Plan, plan_for, usual_plan
from nimbench.stats import Estimate

PLAN = Plan(usual_plan().games, seed=1, keeps_starts=True)
GAME, WORST, FORFEITS = "clock used in a game", "worst game", "forfeits"
NOISE = random.Random()


def bot(game_ms, forfeits=lambda game: False):
    """Its games have two turns, and vary by a hundredth."""
    def play(game):
        ms = game_ms(game) * NOISE.gauss(1, 0.01)
        if ms >= 1000 or forfeits(game):
            return play_of(ms, game, forfeit="crash")
        return play_of(ms, game, turns_ns=[10_000, round(ms * MS)], positions=[game.start] * 2)

    return play


def steady(ms):
    return bot(lambda game: ms)


def once(ms, usual_ms, at):
    plays = count()
    return bot(lambda game: ms if next(plays) == at else usual_ms)


class Compared:
    def __init__(self, old, new, plan=PLAN, patience=20, limits=measure.Limits(math.inf, 0)):
        timer = SimpleNamespace(player={OLD: old, NEW: new}.get, on_cpus=nullcontext)
        with (mock.patch.object(measure, "count_instructions", return_value=[]),
              mock.patch("nimbench.search.climb.PATIENCE", patience)):
            self.evidence = measure.measure(None, timer, plan, limits)
        names = {OLD: "old", NEW: "new"}
        self.results = report.Results("", names, names, judge(self.evidence, plan.games), False)
        self.rows = {row.name: row for row in self.results.verdict.rows}
        self.verdicts = {name: row.verdict for name, row in self.rows.items()}
        self.text = report.as_text(self.results)
        self.words = " ".join(self.text.split())


class CompareTest(unittest.TestCase):
    def setUp(self):
        NOISE.seed(1)


class Rows(CompareTest):
    def test_a_change_must_clear_the_threshold_with_its_whole_interval(self):
        for low, high, expected in [(1.03, 1.1, SLOWER), (1.01, 1.1, UNCLEAR), (0.99, 1.01, SAME),
                                    (0.9, 0.99, UNCLEAR), (0.9, 0.97, FASTER), (0.9, 1.1, UNCLEAR)]:
            self.assertEqual(called(Estimate(low, low, high), 0.02), expected)

    def test_a_row_is_seldom_slower_by_chance_even_with_no_threshold(self):
        for pairs in 4, 12:
            rows = [row for _ in range(1000) for row in timed_row(
                "", *([[NOISE.expovariate(1)] for _ in range(pairs)] for _ in "ab"), threshold=0)]
            self.assertLessEqual(sum(row.verdict == SLOWER for row in rows), 3)

    def test_a_few_pairs_decide_a_large_change_and_fewer_decide_nothing(self):
        for pairs, expected in (5, SLOWER), (3, UNCLEAR):
            row, = timed_row("", [[50 + i] for i in range(pairs)], [[2500]] * pairs, 0.05)
            self.assertEqual(row.verdict, expected)

    def test_close_figures_with_a_wide_interval_are_unclear(self):
        old, new = ([[ms * MS] for ms in own] for own in [(100, 300, 500, 200, 400),
                                                          (500, 301, 100, 400, 250)])
        row, = timed_row("", old, new, 0.05, 2 * MS)
        self.assertEqual(row.verdict, UNCLEAR)

    def test_counts_of_instructions_decide_only_if_they_repeat(self):
        for old, new, expected in [([100], [100], SAME), ([100, 100], [105, 105], SLOWER),
                                   ([100, 100], [105, 120], UNCLEAR),
                                   ([100, 90], [50, 50], UNCLEAR)]:
            self.assertEqual(instruction_row(old, new).verdict, expected)


class Games(CompareTest):
    def test_a_copy_is_the_same(self):
        compared = Compared(steady(10), steady(10))
        self.assertEqual(set(compared.verdicts.values()), {SAME})
        self.assertIn("NEW is the same as OLD.", compared.text)
        self.assertIn("A ratio is of plays in pairs", compared.words)
        table = [line for line in compared.text.splitlines() if "|" in line]
        self.assertLessEqual(max(map(len, table)), 80)

    def test_a_bot_that_does_random_work_is_not_slower_than_itself(self):
        player = bot(lambda game: NOISE.expovariate(1 / 20))
        for _ in range(20):
            self.assertNotIn(SLOWER, Compared(player, player).verdicts.values())

    def test_a_change_in_a_game_must_be_worth_two_milliseconds(self):
        for old_ms, new_ms, expected in [(0.5, 2.4, SAME), (0.5, 2.6, SLOWER), (200, 204, SAME),
                                         (100, 90, FASTER)]:
            verdicts = Compared(steady(old_ms), steady(new_ms)).verdicts
            self.assertEqual((verdicts[GAME], verdicts[WORST]), (expected, expected))

    def test_the_same_never_stands_beside_an_interval_that_says_otherwise(self):
        compared = Compared(steady(0.7), steady(2.2))
        self.assertRegex(compared.text, r"\| clock used in a game .* 3\.1\d \[.*\| under 2 ms \|")
        self.assertIn("under 2 ms: clock used in a game, worst game", compared.words)
        rows = json.loads(report.as_json(compared.results))["measures"]
        self.assertEqual(rows[-1]["verdict"], SAME)

    def test_one_slower_game_shows_in_the_worst_game(self):
        hard = Game((10,) * 10)
        compared = Compared(steady(5), bot(lambda game: 80 if game == hard else 5))
        self.assertEqual(compared.verdicts[WORST], SLOWER)
        self.assertIn("NEW is slower in worst game", compared.text)
        self.assertIn("--heaps '10 10 10 10 10 10 10 10 10 10' --seed 1 --only 1", compared.text)

    def test_a_lone_costly_play_is_shown_and_makes_the_worst_game_unclear(self):
        compared = Compared(steady(0.7), once(300, 0.7, at=30))
        self.assertEqual(compared.verdicts[WORST], UNCLEAR)
        self.assertNotIn(SLOWER, compared.verdicts.values())
        self.assertRegex(compared.words, r"1 of the plays of NEW took far longer .* \d{3} ms")
        self.assertIn(f"The worst game of NEW took {compared.rows[WORST].new / 1e3:.0f} µs",
                      compared.words)

    def test_costly_plays_that_recur_are_counted(self):
        plays = count()
        compared = Compared(steady(20), bot(lambda _: 620 if next(plays) in (3, 30, 60) else 20))
        self.assertIn("3 of the plays of NEW took far longer", compared.words)

    def test_a_cache_does_not_make_the_worst_game_faster(self):
        compared = Compared(steady(30), once(700, 1, at=0))
        self.assertEqual(compared.verdicts[WORST], UNCLEAR)
        self.assertIn("a judge keeps none", compared.words)

    def test_a_lone_play_of_the_old_bot_hides_no_slowdown(self):
        self.assertEqual(Compared(once(300, 1, at=3), steady(9)).verdicts[WORST], SLOWER)

    def test_each_plays_the_others_costliest_but_the_mean_is_of_the_fixed_games(self):
        def searcher(limit):
            return stand_in(lambda heaps, *_: math.prod(size + 1 for size in heaps) / 1e4
                            * (max(heaps) <= limit))

        plan = Plan([Game((50, 50)), Game((2, 2, 3, 3))], seed=1)
        compared = Compared(searcher(0), searcher(3), plan, patience=50)
        game = compared.results.verdict.worst_game
        self.assertNotIn(game, plan.games)
        self.assertIn(game, [pair.old.game for pair in compared.evidence.fresh])
        self.assertEqual((compared.verdicts[GAME], compared.verdicts[WORST]), (SAME, SLOWER))

    def test_turns_are_from_games_that_both_play_alike_if_there_are_any(self):
        def other_moves(game):
            return replace(steady(50)(game), positions=[(), ()])

        compared = Compared(steady(5), lambda game: (steady(5) if game.start == (50, 50) else
                                                     other_moves)(game))
        self.assertLess(compared.rows["median turn"].new, 6 * MS)
        self.assertEqual(json.loads(report.as_json(compared.results))["starts_played_alike"],
                         ["50 50"])
        compared = Compared(steady(5), other_moves, plan_for([(5, 5)], 1))
        self.assertEqual(compared.verdicts["median turn"], SLOWER)
        self.assertIn("They play no start alike", compared.words)

    def test_a_bot_with_one_turn_has_no_later_ones(self):
        rows = Compared(lambda game: play_of(1, game), steady(1)).rows
        self.assertEqual(list(rows), ["first turn", "start-up", GAME, WORST])


class Forfeits(CompareTest):
    def compared(self, old_loses, new_loses):
        return Compared(bot(lambda game: 1, old_loses), bot(lambda game: 1, new_loses))

    def test_only_a_forfeit_that_the_old_bot_lacks_is_slower(self):
        def over(count):
            return lambda game: len(game.start) > count

        for old, new, expected in [(10, 9, SLOWER), (9, 8, SLOWER), (9, 9, SAME), (8, 9, FASTER),
                                   (9, 10, FASTER)]:
            self.assertEqual(self.compared(over(old), over(new)).verdicts[FORFEITS], expected)

    def test_many_old_forfeits_hide_no_new_one(self):
        compared = self.compared(lambda game: len(game.start) > 4, Game((50, 50)).__eq__)
        self.assertEqual(compared.verdicts[FORFEITS], SLOWER)
        self.assertTrue(compared.text.endswith("--heaps '50 50' --seed 1 --only 1 new @perfect"))

    def test_a_new_forfeit_need_not_come_every_time(self):
        plays = count(1)
        compared = self.compared(Game((100,)).__eq__,
                                 lambda game: game == Game((50, 50)) and next(plays) % 5 != 0)
        self.assertEqual(compared.verdicts[FORFEITS], SLOWER)

    def test_one_that_only_the_old_bots_search_met_is_unclear(self):
        seen = count()
        compared = self.compared(lambda game: game not in PLAN.games and next(seen) == 0,
                                 lambda _: False)
        self.assertEqual(compared.verdicts[FORFEITS], UNCLEAR)

    def test_one_old_forfeit_hides_no_crowd_of_new_ones(self):
        compared = self.compared(PLAN.games[0].__eq__, lambda _: NOISE.random() < 0.4)
        self.assertEqual(compared.verdicts[FORFEITS], SLOWER)

    def test_two_bots_that_crash_by_chance_are_unclear(self):
        for _ in range(20):
            compared = self.compared(*[lambda _: NOISE.random() < 0.5] * 2)
            self.assertEqual(compared.verdicts[FORFEITS], UNCLEAR)

    def test_the_conclusion_says_that_they_have_gone(self):
        compared = self.compared(lambda game: len(game.start) == 9, lambda _: False)
        self.assertIn("NEW is faster in forfeits (OLD 8, NEW 0).", compared.words)

    def test_the_conclusion_puts_a_crash_before_the_time_that_it_saves(self):
        compared = Compared(steady(20), bot(lambda _: 1, lambda _: True))
        self.assertRegex(compared.words, r"NEW is slower in forfeits \(OLD 0, NEW \d+\); it is")

    def test_a_forfeit_of_both_hides_no_slower_game(self):
        def player(hard_ms, odd_ms):
            return bot(lambda game: hard_ms if game == Game((10,) * 10) else
                       odd_ms if len(game.start) == 1 else 5, lambda game: len(game.start) == 1)

        for odd_ms in 0.1, 2000:
            compared = Compared(player(20, odd_ms), player(400, odd_ms))
            self.assertEqual((compared.verdicts[WORST], compared.verdicts[FORFEITS]),
                             (SLOWER, SAME))


class ShortOfTime(CompareTest):
    """With --quick, on a clock that only the plays move."""

    def compared(self, old_ms, new_ms, plan):
        self.seconds = 0

        def player(game_ms):
            def play(game):
                own = bot(game_ms)(game)
                self.seconds += 0.3 + own.clock_ns / 1e9
                return replace(own, timed_out=bool(own.forfeit))

            return play

        with mock.patch("nimbench.rounds.time", SimpleNamespace(monotonic=lambda: self.seconds)):
            return Compared(player(old_ms), player(new_ms), plan, limits=measure.QUICK)

    def test_a_time_out_that_only_a_search_finds_is_played_by_both(self):
        for plan in map(usual_plan, range(20)):
            def game_ms(game):
                return 2000 if game not in plan.games and sum(game.start) % 4 == 1 else 900

            self.assertNotIn(SLOWER, self.compared(game_ms, game_ms, plan).verdicts.values())

    def test_an_old_time_out_hides_no_new_one(self):
        def late_in(*starts):
            return lambda game: 2000 if game in map(Game, starts) else 1

        compared = self.compared(late_in((9,)), late_in((9,), (8,)), plan_for([(9,), (8,)], 1))
        self.assertIn(SLOWER, compared.verdicts.values())
