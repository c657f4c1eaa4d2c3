"""What compare plays, and its verdict and report, with stand-ins for the bots."""
import io
import json
import math
import random
import unittest
from contextlib import redirect_stderr
from dataclasses import replace
from itertools import count
from statistics import fmean
from unittest import mock

from made_up import Simulation, play_of, stand_in
from nimbench.commands import Commands
from nimbench.compare import measure, report
from nimbench.compare.evidence import NEW, OLD, Pair, pairs_in
from nimbench.compare.rows import (FASTER, SAME, SLOWER, UNCLEAR, classify, forfeit_row,
                                   game_means, instruction_row, timed_row, timings)
from nimbench.compare.suspects import is_confirmed, undecided_games
from nimbench.compare.verdict import verdict_of
from nimbench.play import MS, Game
from nimbench.search.fixed import Plan, default_plan, plan_for
from nimbench.stats import Estimate

USUAL_PLAN = default_plan()
# Fewer than the default games, to save time.
PLAN = Plan(USUAL_PLAN.without_slow_opponents().games[:24], 1, keeps_starts=True)
LIMITS = replace(measure.DEFAULT_LIMITS, refining_seconds=600, most_pairs=100, most_searched=10)
QUICK = replace(measure.QUICK_LIMITS, most_pairs=300)
PASSES, FAILS, INCONCLUSIVE = 0, 1, 3
GAME, WORST, FORFEITS = "clock used in a game", "worst game", "forfeits"
NOISE = random.Random()


def bot(game_ms, forfeits=lambda game: False, **fields):
    """Its games have two turns, and vary by a hundredth."""
    def play(game):
        ms = game_ms(game) * NOISE.gauss(1, 0.01)
        waited_ns = min(50 * game.pace_ms, 999) * MS
        if ms >= 1000 or forfeits(game):
            return play_of(ms, game, forfeit="crash")
        return play_of(ms, game, turns_ns=[10_000, round(ms * MS)], positions=[game.start] * 2,
                       opponent_ns=waited_ns, **fields)

    return play


def steady(ms):
    return bot(lambda game: ms)


def once(ms, usual_ms, at):
    plays = count()
    return bot(lambda game: ms if next(plays) == at else usual_ms)


def measured(old, new, plan=PLAN, limits=LIMITS, setup_seconds=0.002):
    with (Simulation(setup_seconds) as simulation, redirect_stderr(io.StringIO()),
          mock.patch.object(measure, "count_instructions", return_value=[[], []])):
        evidence = measure.measure(None, simulation.timer({OLD: old, NEW: new}), plan, limits)
    assert simulation.seconds < limits.seconds + 4
    return evidence


def forfeit_verdict(evidence):
    return forfeit_row(pairs_in(evidence.rounds), evidence.searched).verdict


class Compared:
    def __init__(self, *arguments, **options):
        self.evidence = measured(*arguments, **options)
        names = {OLD: "old", NEW: "new"}
        self.results = report.Results("", names, names, verdict_of(self.evidence), Commands(),
                                      False)
        self.status = self.results.verdict.outcome.exit_status
        self.rows = {row.name: row for row in self.results.verdict.rows}
        self.verdicts = {name: row.verdict for name, row in self.rows.items()}
        self.text = report.as_text(self.results)
        self.words = " ".join(self.text.split())


class CompareTest(unittest.TestCase):
    def setUp(self):
        NOISE.seed(1)
        random.seed(1)  # which decides the order within a pair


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


class Suspects(CompareTest):
    LOPSIDED = (91,) + (1,) * 9

    def pairs(self, olds_ms, news_ms):
        return [Pair(play_of(old), play_of(new)) for old, new in zip(olds_ms, news_ms)]

    def test_ten_pairs_confirm_a_clear_gap_and_nine_do_not(self):
        for pairs, expected in (10, True), (9, False):
            self.assertEqual(is_confirmed(self.pairs([450] * pairs, [900] * pairs)), expected)

    def test_a_tiny_steady_gap_does_not_confirm_one_slow_play(self):
        self.assertFalse(is_confirmed(self.pairs([1] * 10, [999] + [20] * 9)))

    def test_a_game_that_is_slow_in_only_some_plays_is_confirmed_by_more(self):
        self.assertTrue(is_confirmed(self.pairs([1] * 60, [600, 1] * 30)))

    def test_a_gap_that_ranks_cannot_show_is_confirmed_in_the_end_and_starves_no_other(self):
        erratic = self.pairs([200] * 200, [900, 50, 900, 50, 50] * 40)
        self.assertEqual((is_confirmed(erratic[:100]), is_confirmed(erratic)), (False, True))
        other = Pair(play_of(1, PLAN.games[0]), play_of(150, PLAN.games[0]))
        self.assertEqual(undecided_games([*erratic[:10], other])[0], other.game)

    def test_a_gap_that_comes_from_forfeits_stays_undecided_until_their_row_shows_it(self):
        crashes = [Pair(play_of(500), play_of(1, forfeit="crash"))] * 9
        self.assertEqual(len(undecided_games([*crashes, *self.pairs([500], [700])])), 1)

    def test_a_confirmed_game_that_raises_the_worst_fails_whatever_was_gained(self):
        old = bot(lambda game: {(100,): 500, self.LOPSIDED: 450}.get(game.start, 0.3))
        new = bot(lambda game: 900 if game.start == self.LOPSIDED else 0.3)
        compared = Compared(old, new, USUAL_PLAN, QUICK)
        self.assertEqual((compared.verdicts[WORST], compared.status), (SLOWER, FAILS))
        self.assertRegex(compared.words, r"\d+ pairs confirm that NEW is slower from 91 1 1")

    def test_a_confirmed_game_below_the_worst_may_be_a_fair_trade(self):
        hard, other = PLAN.games[3], PLAN.games[-1]
        compared = Compared(bot(lambda game: 900 if game == hard else 1),
                            bot(lambda game: 200 if game == other else 1))
        self.assertEqual((list(compared.results.verdict.confirmed), compared.status),
                         ([other], PASSES))

    def test_a_suspect_that_the_time_leaves_undecided_is_inconclusive(self):
        hard = PLAN.games[-1]
        compared = Compared(steady(1), bot(lambda game: 900 if game == hard else 1),
                            limits=measure.limits_for(4, quick=False))
        self.assertEqual(compared.status, INCONCLUSIVE)
        self.assertIn("did not confirm or clear 1 game in which NEW", compared.words)

    def test_a_game_that_is_slower_only_against_a_slow_opponent_is_confirmed(self):
        compared = Compared(steady(1), bot(lambda game: 300 if game.pace_ms > 100 else 1),
                            USUAL_PLAN, QUICK)
        self.assertEqual((compared.verdicts[WORST], compared.status), (SLOWER, FAILS))

    def test_the_chance_stalls_of_equal_bots_are_cleared_within_a_quick_run(self):
        player = bot(lambda _: 600 if NOISE.random() < 0.05 else 15)
        for _ in range(3):
            compared = Compared(player, player, USUAL_PLAN, QUICK)
            row = compared.rows[WORST]
            self.assertEqual(compared.status, PASSES)
            self.assertLess(row.new - row.old, 100 * MS)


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


class Forfeits(CompareTest):
    def compared(self, old_loses, new_loses):
        return Compared(bot(lambda game: 1, old_loses), bot(lambda game: 1, new_loses))

    def verdict(self, old_loses, new_loses):
        return forfeit_verdict(measured(bot(lambda _: 1, old_loses), bot(lambda _: 1, new_loses),
                                        limits=replace(LIMITS, seconds=4, most_pairs=300)))

    def test_only_a_forfeit_that_the_old_bot_lacks_is_slower(self):
        def over(count):
            return lambda game: len(game.start) > count

        for old, new, expected in [(10, 9, SLOWER), (9, 8, SLOWER), (9, 9, SAME), (8, 9, FASTER),
                                   (9, 10, FASTER)]:
            self.assertEqual(self.verdict(over(old), over(new)), expected)

    def test_many_old_forfeits_hide_no_new_one(self):
        compared = self.compared(lambda game: len(game.start) > 4, Game((50, 50)).__eq__)
        self.assertEqual(compared.verdicts[FORFEITS], SLOWER)
        self.assertIn("--heaps '50 50' --seed 1 --only 1 new @perfect\n", compared.text)

    def test_a_new_forfeit_need_not_come_every_time(self):
        plays = count(1)
        verdict = self.verdict(Game((100,)).__eq__,
                               lambda game: game == Game((50, 50)) and next(plays) % 5 != 0)
        self.assertEqual(verdict, SLOWER)

    def test_one_that_only_the_old_bots_search_met_is_unclear(self):
        seen = count()
        verdict = self.verdict(lambda game: game not in PLAN.games and next(seen) == 0,
                               lambda _: False)
        self.assertEqual(verdict, UNCLEAR)

    def test_one_old_forfeit_hides_no_crowd_of_new_ones(self):
        self.assertEqual(self.verdict(PLAN.games[0].__eq__, lambda _: NOISE.random() < 0.4), SLOWER)

    def test_two_bots_that_crash_by_chance_are_unclear(self):
        player = bot(lambda _: 1, lambda _: NOISE.random() < 0.5)
        for _ in range(8):
            evidence = measured(player, player, limits=replace(LIMITS, seconds=1.5))
            self.assertEqual(forfeit_verdict(evidence), UNCLEAR)

    def test_the_conclusion_says_that_they_have_gone(self):
        compared = self.compared(lambda game: len(game.start) == 9, lambda _: False)
        self.assertRegex(compared.words, r"NEW forfeits less often \(games: OLD [1-9], NEW 0\)\.")


class ForfeitsAndTimes(CompareTest):
    def test_the_conclusion_puts_a_crash_before_any_time_that_is_saved(self):
        compared = Compared(steady(20), bot(lambda _: 1, lambda game: len(game.start) == 9))
        self.assertRegex(compared.words, r"NEW forfeits more often \(games: OLD 0, NEW \d+\)\. "
                                         r"NEW is faster in .* NEW FAILS on forfeits\.$")

    def test_a_crash_under_load_counts_and_a_time_out_there_does_not(self):
        for loaded, expected in ({"ms": 1, "forfeit": "crash"}, FAILS), ({"ms": 1000}, PASSES):
            def new(game):
                return play_of(game=game, **loaded) if game.busy else steady(30)(game)

            self.assertEqual(Compared(steady(30), new).status, expected)

    def test_mending_a_crash_is_not_slower(self):
        def crashes_early(game):
            return play_of(2, game, forfeit="crash") if len(game.start) >= 5 else steady(40)(game)

        compared = Compared(crashes_early, steady(40))
        self.assertEqual((compared.status, compared.verdicts[FORFEITS], compared.verdicts[GAME]),
                         (PASSES, FASTER, SAME))

    def test_no_row_contradicts_another_when_both_forfeit(self):
        player = bot(lambda game: 2000 if len(game.start) == 9 else 5)
        rows = Compared(player, player).rows
        self.assertTrue(4 * MS < rows[GAME].new <= rows[WORST].new < 6 * MS, rows)

    def test_a_forfeit_of_both_hides_no_slower_game(self):
        def player(hard_ms, odd_ms):
            return bot(lambda game: hard_ms if game == Game((10,) * 10) else
                       odd_ms if len(game.start) == 1 else 5, lambda game: len(game.start) == 1)

        for odd_ms in 0.1, 2000:
            compared = Compared(player(20, odd_ms), player(400, odd_ms))
            self.assertEqual((compared.verdicts[WORST], compared.verdicts[FORFEITS]),
                             (SLOWER, SAME))


class ShortOfTime(CompareTest):
    def compared(self, old, new, plan):
        return Compared(old, new, plan, QUICK, setup_seconds=0.3)

    def test_a_forfeit_that_only_one_bots_search_finds_is_played_by_both(self):
        plan, olds_games = plan_for([(9, 9)], 1), []

        def old(game):
            olds_games.append(game)
            return play_of(1, game, forfeit="crash") if game not in plan.games else steady(1)(game)

        searches = iter([[], [play_of(1, Game((9, 9), pace_ms=7), forfeit="crash")]])
        with mock.patch.object(measure, "search", lambda *_: iter(next(searches))):
            compared = self.compared(old, steady(1), plan)
        self.assertIn(Game((9, 9), pace_ms=7), olds_games)
        self.assertNotEqual(compared.verdicts[FORFEITS], SLOWER)

    def test_they_both_play_it_even_if_that_search_used_up_the_time(self):
        plan, lost = plan_for([(9, 9)], 1), Game((7, 7))

        def search(player, *_):
            if next(searches):
                yield player(lost)

        def hangs(game):
            if game != lost:
                return steady(1)(game)
            return play_of(1000, game, opponent_ns=next(waits_ns, 0))

        searches, waits_ns = count(), iter([26_000 * MS])
        with mock.patch.object(measure, "search", search):
            compared = Compared(hangs, hangs, plan, QUICK)
        self.assertEqual((compared.verdicts[FORFEITS], compared.status), (SAME, INCONCLUSIVE))

    def test_an_old_time_out_hides_no_new_one(self):
        def late_in(*starts):
            return bot(lambda game: 2000 if game in map(Game, starts) else 1)

        compared = self.compared(late_in((9,)), late_in((9,), (8,)), plan_for([(9,), (8,)], 1))
        self.assertEqual((compared.verdicts[FORFEITS], compared.status), (SLOWER, FAILS))

    def test_a_forfeit_fails_a_run_that_is_cut_short_and_one_not_reached_is_no_pass(self):
        games = USUAL_PLAN.games
        for game, expected in (games[6], FAILS), (games[-1], INCONCLUSIVE):
            compared = self.compared(steady(1), bot(lambda _: 1, game.__eq__), USUAL_PLAN)
            self.assertEqual((compared.evidence.screened.is_complete, compared.status),
                             (False, expected))

    def test_a_run_with_too_few_pairs_for_any_row_does_not_pass(self):
        compared = Compared(steady(10), steady(100), plan_for([(50, 50)], 1), QUICK, 1.4)
        self.assertEqual((compared.evidence.screened.is_complete, compared.status),
                         (True, INCONCLUSIVE))
        crashes = bot(lambda _: 1, lambda _: True)
        self.assertEqual([Compared(crashes, new).status for new in (crashes, steady(1))],
                         [INCONCLUSIVE, PASSES])

    def test_bots_that_are_slow_to_screen_still_get_pairs_for_their_worst_games(self):
        hard = USUAL_PLAN.games[-1]
        compared = Compared(steady(850), bot(lambda game: 940 if game == hard else 850),
                            USUAL_PLAN, measure.DEFAULT_LIMITS)
        self.assertEqual((compared.verdicts[WORST], compared.status), (SLOWER, FAILS))

    def test_a_slower_turn_fails_no_run_that_is_cut_short_as_a_gain_may_yet_forgive_it(self):
        compared = self.compared(steady(1), steady(1.2), USUAL_PLAN)
        self.assertEqual((compared.verdicts["median turn"], compared.status),
                         (SLOWER, INCONCLUSIVE))
