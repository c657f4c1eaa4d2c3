"""compare's timed rows, and the verdict and report that follow from them."""
import json
import math
from dataclasses import replace
from statistics import fmean

from made_up import play_of, stand_in
from made_up_compare import (FAILS, GAME, INCONCLUSIVE, LIMITS, NOISE, PASSES, PLAN, QUICK,
                             USUAL_PLAN, WORST, Compared, CompareTest, bot, forfeit_verdict,
                             measured, once, steady)
from nimbench.compare import measure, report
from nimbench.compare.evidence import NEW, pairs_in
from nimbench.compare.rows import (FASTER, SAME, SLOWER, UNCLEAR, classify, game_means,
                                   instruction_row, timed_row, timings)
from nimbench.play import MS, Game
from nimbench.search.fixed import Plan, plan_for
from nimbench.stats import Estimate


class Rows(CompareTest):
    def test_a_change_must_clear_the_threshold_with_its_whole_interval(self):
        for low, high, expected in [(1.03, 1.1, SLOWER), (1.01, 1.1, UNCLEAR), (0.99, 1.01, SAME),
                                    (0.9, 0.99, UNCLEAR), (0.9, 0.97, FASTER), (0.9, 1.1, UNCLEAR)]:
            self.assertEqual(classify(Estimate(low, low, high), 0.02), expected)

    def test_a_row_is_seldom_slower_by_chance_even_with_no_threshold(self):
        rows = [timed_row("", *([NOISE.expovariate(1) for _ in range(12)] for _ in "ab"), fmean, 0)
                for _ in range(100)]
        self.assertLessEqual(sum(row.verdict == SLOWER for row in rows), 1)

    def test_ten_pairs_decide_a_large_change_and_fewer_decide_nothing(self):
        for pairs, expected in (10, SLOWER), (9, UNCLEAR):
            row = timed_row("", range(50, 50 + pairs), [2500] * pairs, fmean, 0.05)
            self.assertEqual(row.verdict, expected)

    def test_close_figures_with_a_wide_interval_are_unclear(self):
        old, new = ([ms * MS for ms in each] * 3 for each in [(100, 300, 500, 200, 400),
                                                              (500, 301, 100, 400, 200)])
        self.assertEqual(timed_row("", old, new, fmean, 0.05, 2 * MS).verdict, UNCLEAR)

    def test_counts_of_instructions_decide_only_if_they_repeat(self):
        for old, new, expected in [([100], [100], SAME), ([100] * 4, [105] * 4, SLOWER),
                                   ([100] * 2, [129] * 2, UNCLEAR),
                                   ([100] * 4, [129, 129, 129, 100], UNCLEAR),
                                   ([100, 100, 100, 90], [50] * 4, UNCLEAR)]:
            self.assertEqual(instruction_row(old, new).verdict, expected)


class Regressions(CompareTest):
    """With the usual games, in the time of --quick."""

    def compared(self, old_ms, new_ms):
        return Compared(bot(old_ms), bot(new_ms), USUAL_PLAN, QUICK)

    def test_more_work_in_a_few_games_is_slower_by_the_quotient_of_the_means(self):
        def old_ms(game):
            return 400 if len(game.start) == 2 else 0.3

        compared = self.compared(old_ms, lambda game: old_ms(game) + 300 * (len(game.start) == 9))
        row = compared.rows[GAME]
        self.assertEqual((round(row.ratio.value, 1), row.verdict), (1.6, SLOWER))
        self.assertEqual(row.ratio.value, row.new / row.old)

    def test_rare_slow_plays_are_not_set_aside(self):
        compared = Compared(steady(1), bot(lambda _: 600 if NOISE.random() < 0.05 else 1),
                            USUAL_PLAN.without_slow_opponents(), measure.QUICK_LIMITS)
        self.assertEqual(compared.verdicts[GAME], SLOWER)

    def test_a_mean_that_halves_is_faster_and_the_gap_between_games_is_no_noise(self):
        compared = Compared(bot(lambda game: 900 if (game.start, game.seat) == ((100,), "first")
                                else 0.6), steady(5.5), USUAL_PLAN, QUICK)
        ratio = compared.rows[GAME].ratio
        self.assertEqual((round(ratio.value, 2), compared.status), (0.53, PASSES))
        self.assertTrue(0.3 < ratio.low and ratio.high < 0.7, ratio)

    def test_bots_that_start_slowly_are_inconclusive_when_quick_and_told_apart_by_default(self):
        old, new = (bot(lambda game, ms=ms: ms if len(game.start) > 7 else 0.3) for ms in (2, 48))
        compared = Compared(old, new, USUAL_PLAN, QUICK, setup_seconds=0.4)
        self.assertNotIn(SAME, compared.verdicts.values())
        self.assertRegex(compared.words, r"inconclusive.* played only \d+ of the 94 fixed games. "
                                         "To decide it: nimbench compare old new$")
        found = json.loads(report.as_json(compared.results))
        self.assertEqual((compared.status, found["outcome"], found["passes"], found["cut_short"]),
                         (INCONCLUSIVE, "inconclusive", False, True))
        whole = Compared(old, new, USUAL_PLAN, measure.DEFAULT_LIMITS, setup_seconds=0.4)
        self.assertEqual((whole.verdicts[GAME], whole.status), (SLOWER, FAILS))

    def test_one_far_slower_game_is_shown_where_the_others_take_most_of_the_time(self):
        hard = USUAL_PLAN.games[-1]
        compared = self.compared(lambda _: 50, lambda game: 900 if game == hard else 50)
        self.assertEqual(compared.verdicts[WORST], SLOWER)

    def test_too_few_pairs_give_no_interval_and_no_pass(self):
        old, new = (bot(lambda _, ms=ms: ms, startup_ns=1400 * MS) for ms in (200, 900))
        compared = Compared(old, new, USUAL_PLAN, QUICK, setup_seconds=1.4)
        self.assertRegex(compared.text, r"clock used in a game .*\| 4\.\d\d +\| unclear")
        self.assertEqual(compared.status, INCONCLUSIVE)

    def test_of_many_starts_all_are_played_and_few_are_kept(self):
        plan = plan_for([(a, b) for a in range(1, 31) for b in range(1, 31)], 1)
        evidence = measured(steady(1), bot(lambda _: 1, plan.games[-1].__eq__), plan)
        self.assertLessEqual(len(pairs_in(evidence.rounds)), LIMITS.most_pairs)
        self.assertEqual((evidence.screened.is_complete, forfeit_verdict(evidence)), (True, SLOWER))

    def test_a_worst_game_that_rises_by_a_little_gets_the_pairs_that_show_it(self):
        hard = PLAN.games[-1]
        compared = Compared(steady(5), bot(lambda game: 9 if game == hard else 5))
        self.assertEqual((compared.verdicts[WORST], compared.status), (SLOWER, FAILS))

    def test_the_play_that_gets_a_game_chosen_does_not_bias_its_mean(self):
        stalling, means = bot(lambda _: 101 if NOISE.random() < 0.1 else 1), []
        for _ in range(150):
            evidence = measured(steady(1), stalling, limits=replace(LIMITS, most_pairs=72))
            means.append(fmean(game_means(timings(evidence.rounds, PLAN.games, NEW))))
        self.assertAlmostEqual(fmean(means) / MS, 11, delta=1.2)


class Games(CompareTest):
    def test_a_copy_is_the_same(self):
        compared = Compared(steady(10), steady(10))
        self.assertEqual(set(compared.verdicts.values()), {SAME})
        self.assertIn("NEW is the same as OLD.", compared.text)
        table = [line for line in compared.text.splitlines() if "|" in line]
        self.assertLessEqual(max(map(len, table)), 80)

    def test_a_bot_that_does_random_work_is_not_slower_than_itself_and_its_rows_agree(self):
        player = bot(lambda game: NOISE.expovariate(1 / 20))
        for _ in range(5):
            compared = Compared(player, player)
            self.assertNotIn(SLOWER, compared.verdicts.values())
            self.assertGreater(compared.rows[WORST].new, compared.rows[GAME].new)

    def test_no_gain_forgives_a_start_that_latency_would_warn_of(self):
        for start_ms, expected in (1400, PASSES), (2900, FAILS):
            compared = Compared(steady(20), bot(lambda _: 15, startup_ns=start_ms * MS))
            self.assertEqual((compared.verdicts[GAME], compared.status), (FASTER, expected))
        self.assertIn("NEW FAILS on start-up. Its slowest start-up takes 2.90 s", compared.words)

    def test_a_bot_that_is_quicker_by_playing_worse_is_sent_to_a_tournament(self):
        compared = Compared(bot(lambda _: 20, won=True), steady(1))
        self.assertIn("NEW lost 24 of the games that OLD won", compared.words)
        self.assertIn("\n  nimarena tournament old new\n", compared.text)

    def test_a_slower_start_fails_unless_the_clock_used_fell(self):
        for ms, passes in (1, True), (100, False):
            compared = Compared(steady(100), bot(lambda _: ms, startup_ns=100 * MS))
            self.assertEqual((compared.verdicts["start-up"], compared.status),
                             (SLOWER, PASSES if passes else FAILS))
            self.assertEqual("its games use less clock" in compared.words, passes)

    def test_only_bots_that_stop_by_the_clock_are_sent_to_a_tournament(self):
        watcher, worker = stand_in(think_ms=lambda *_: 5), stand_in(lambda *_: 5)
        for new, expected in (watcher, True), (worker, False):
            self.assertEqual("nimarena tournament" in Compared(watcher, new).words, expected)

    def test_a_change_in_a_game_must_be_worth_two_milliseconds(self):
        for old_ms, new_ms, expected in [(0.5, 2.4, SAME), (0.5, 2.6, SLOWER), (200, 204, SAME),
                                         (100, 90, FASTER)]:
            verdicts = Compared(steady(old_ms), steady(new_ms)).verdicts
            self.assertEqual((verdicts[GAME], verdicts[WORST]), (expected, expected))

    def test_the_same_never_stands_beside_an_interval_that_says_otherwise(self):
        compared = Compared(steady(0.7), steady(2.2))
        self.assertRegex(compared.text, r"\| clock used in a game .* 3\.1\d \[.*\| under 2 ms \|")
        self.assertIn("is under 2 ms in clock used in a game, worst game", compared.words)
        rows = json.loads(report.as_json(compared.results))["measures"]
        self.assertEqual(rows[-1]["verdict"], SAME)

    def test_one_slower_game_shows_in_the_worst_game(self):
        hard = Game((10,) * 10)
        compared = Compared(steady(5), bot(lambda game: 80 if game == hard else 5))
        self.assertEqual(compared.verdicts[WORST], SLOWER)
        self.assertRegex(compared.words, "NEW is slower in [^.]*worst game")
        self.assertIn("--heaps '10 10 10 10 10 10 10 10 10 10' --seed 1 --only 1", compared.text)

    def test_a_lone_costly_play_counts_and_is_shown(self):
        compared = Compared(steady(0.7), once(300, 0.7, at=3))
        self.assertEqual((compared.verdicts[GAME], compared.verdicts[WORST]), (UNCLEAR, UNCLEAR))
        self.assertGreater(compared.rows[GAME].new, 3 * MS)
        self.assertRegex(compared.words, r"a play of NEW took \d{3} ms, far more than another")

    def test_a_cache_does_not_make_the_worst_game_faster(self):
        compared = Compared(steady(30), once(700, 1, at=0))
        self.assertEqual(compared.verdicts[WORST], UNCLEAR)
        self.assertIn("An outlier: a play of NEW took", compared.words)

    def test_a_lone_play_of_the_old_bot_hides_no_slowdown(self):
        compared = Compared(once(300, 1, at=3), steady(9), limits=replace(LIMITS, most_pairs=900))
        self.assertEqual(compared.verdicts[GAME], SLOWER)

    def test_each_plays_the_others_costliest_but_the_mean_is_of_the_fixed_games(self):
        def searcher(limit):
            return stand_in(lambda heaps, *_: math.prod(size + 1 for size in heaps) / 1e4
                            * (max(heaps) <= limit))

        plan = Plan([Game((50, 50)), Game((2, 2, 3, 3))], seed=1)
        compared = Compared(searcher(0), searcher(3), plan, replace(LIMITS, most_searched=150))
        game = compared.results.verdict.worst_game
        self.assertNotIn(game, plan.games)
        self.assertIn(game, compared.evidence.rounds[1])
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
        self.assertIn("different moves in every game", compared.words)

    def test_a_bot_with_one_turn_has_no_later_ones(self):
        rows = Compared(lambda game: play_of(1, game), steady(1)).rows
        self.assertEqual(list(rows), ["first turn", "start-up", GAME, WORST])
