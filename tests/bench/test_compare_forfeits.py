"""How compare weighs forfeits, and what they do to its timed rows."""
from dataclasses import replace
from itertools import count

from made_up import play_of
from made_up_compare import (FAILS, FORFEITS, GAME, LIMITS, NOISE, PASSES, PLAN, WORST, Compared,
                             CompareTest, bot, forfeit_verdict, measured, steady)
from nimbench.compare.rows import FASTER, SAME, SLOWER, UNCLEAR
from nimbench.play import MS, Game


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
