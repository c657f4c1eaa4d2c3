"""What compare plays again, and how it ends if its time runs out first."""
from itertools import count
from unittest import mock

from made_up import play_of
from made_up_compare import (FAILS, FORFEITS, INCONCLUSIVE, NOISE, PASSES, PLAN, QUICK, USUAL_PLAN,
                             WORST, Compared, CompareTest, bot, steady)
from nimbench.compare import measure
from nimbench.compare.evidence import Pair
from nimbench.compare.rows import SAME, SLOWER
from nimbench.compare.suspects import is_confirmed, undecided_games
from nimbench.play import MS, Game
from nimbench.search.fixed import plan_for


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
