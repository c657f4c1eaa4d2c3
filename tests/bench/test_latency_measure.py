"""What latency plays, and within what time, with stand-ins for the bots."""
import io
import unittest
import weakref
from array import array
from contextlib import nullcontext, redirect_stderr
from itertools import count
from unittest import mock

from made_up import Simulation, play_of, stand_in
from nimbench.grade import Grade
from nimbench.latency import measure
from nimbench.latency.verdict import verdict_of
from nimbench.outcome import Outcome
from nimbench.play import MS, Game
from nimbench.search.fixed import default_plan, plan_for

FIXED = default_plan().games


class WholeRuns(unittest.TestCase):
    def measured(self, player, plan=default_plan(), setup_seconds=0.02, seconds=None, quick=False,
                 load=False):
        settings = measure.Settings(measure.limits_for(seconds, quick), load=load, quick=quick)
        with (Simulation(setup_seconds) as simulation, redirect_stderr(io.StringIO()),
              mock.patch.object(measure, "without_preemption", nullcontext)):
            timer = simulation.timer({"floor": stand_in(), "nimbot": stand_in(), "bot": player})
            evidence = measure.measure(timer, plan, settings)[0]["bot"]
        self.seconds = simulation.seconds
        return evidence

    def assert_grade(self, expected, player, **settings):
        """With --quick, whether or not that has time for every game."""
        verdict = verdict_of(self.measured(player, quick=True, **settings))
        self.assertEqual(verdict.grade, expected)
        self.assertLess(self.seconds, 38)
        return verdict

    def test_a_slow_starter_is_inconclusive_when_quick_and_plays_every_game_by_default(self):
        sound = stand_in()
        late = stand_in(lambda heaps, *_: 1100 * (len(heaps) == 10 and max(heaps) > 80))
        for player, expected in (sound, Outcome.PASSES), (late, Outcome.FAILS):
            for start_seconds in 0.3, 2.9:
                quick = self.measured(player, setup_seconds=start_seconds, quick=True)
                self.assertEqual(verdict_of(quick).outcome, Outcome.INCONCLUSIVE)
                whole = self.measured(player, setup_seconds=start_seconds)
                self.assertEqual(verdict_of(whole).outcome, expected)
        played = {play.game for play in self.measured(sound, setup_seconds=2.9).plays}
        self.assertLessEqual(set(FIXED), played)

    def test_the_default_run_ends_after_ten_minutes(self):
        plan = plan_for([(a, b) for a in range(1, 21) for b in range(1, 21)], 1)
        verdict = verdict_of(self.measured(stand_in(), plan, setup_seconds=2))
        self.assertEqual((verdict.outcome, round(self.seconds / 60)), (Outcome.INCONCLUSIVE, 10))

    def test_a_fast_bot_passes_when_quick(self):
        verdict = verdict_of(self.measured(stand_in(), setup_seconds=0.05, quick=True, load=True))
        self.assertEqual((verdict.outcome, len(verdict.required)), (Outcome.PASSES, 3))

    def test_a_pass_needs_the_harsher_judge_and_every_load(self):
        def slow_beside(is_slow):
            return lambda game: play_of(1, game, opponent_ns=20_000 * MS * is_slow(game))

        for player, lacking in [(slow_beside(lambda game: game.is_harsher), "harsher judge"),
                                (slow_beside(lambda game: game.busy > 1), "loads")]:
            verdict = verdict_of(self.measured(player, quick=True, load=True))
            self.assertEqual(verdict.outcome, Outcome.INCONCLUSIVE)
            self.assertIn(lacking, verdict.missing[0].name)

    def test_seconds_is_a_limit_with_a_load_too(self):
        self.measured(stand_in(lambda *_: 1), setup_seconds=0.2, seconds=5, load=True)
        self.assertLess(self.seconds, 5 * 5 / 3 + 1)

    def test_every_game_of_half_the_clock_is_played_under_the_harsher_judge(self):
        last = FIXED[-1]
        watcher = stand_in(think_ms=lambda heaps, taken, mine, _: 600 * (mine > 999))
        worker = stand_in(lambda heaps, taken, mine, _: 590 * (mine > 999))
        verdict = verdict_of(self.measured(
            lambda game: (worker if game.start == last.start else watcher)(game)))
        self.assertEqual((verdict.grade, verdict.outcome, verdict.play.game.start),
                         (Grade.LATE_IF_HARSHER, Outcome.PASSES, last.start))
        self.assertEqual(verdict_of(self.measured(watcher)).grade, Grade.SAFE)

    def test_a_bot_that_watches_the_clock_and_keeps_a_reserve_has_time_to_spare(self):
        for think_ms in (lambda heaps, taken, mine, _: (mine - 100) / 12,
                         lambda heaps, taken, mine, _: 800 * (mine > 990)):
            verdict = self.assert_grade(Grade.SAFE, stand_in(think_ms=think_ms))
            self.assertGreaterEqual(verdict.worst.costliest.clock_ns, 800 * MS)

    def test_a_budget_with_no_reserve_is_warned(self):
        self.assert_grade(Grade.LATE_IF_HARSHER,
                          stand_in(think_ms=lambda heaps, taken, mine, _: mine / 12 + 0.5))

    def test_a_depth_that_is_picked_from_the_clock_is_warned(self):
        self.assert_grade(Grade.LATE_IF_HARSHER,
                          stand_in(lambda heaps, taken, mine, _: 800 * (mine > 700)))

    def test_a_bot_with_threads_gets_half_the_cpu_and_no_less(self):
        for ms, expected in (600, Grade.LATE_IF_HARSHER), (450, Grade.SAFE):
            player = stand_in(lambda heaps, taken, mine, _: ms * (mine > 999), threads=4)
            self.assertEqual(self.assert_grade(expected, player).harsher.game.busy, 4)

    def test_a_search_that_ignores_the_budget_is_seen_behind_it(self):
        self.assert_grade(Grade.LATE_IF_HARSHER, stand_in(
            lambda heaps, *_: 600 * (heaps == [100]),
            think_ms=lambda heaps, taken, mine, _: (mine - 100) / 12 * (heaps != [100])))

    def test_so_is_one_that_budgets_only_some_kinds_of_game(self):
        self.assert_grade(Grade.LATE_IF_HARSHER, stand_in(
            lambda heaps, *_: 12 * (len(heaps) > 7),
            think_ms=lambda heaps, taken, mine, _: (mine - 100) / 12 * (len(heaps) <= 7)))

    def test_so_is_fixed_work_in_a_few_of_the_games(self):
        def is_hard(heaps):
            return len(heaps) == 10 and sum(heaps) > 50

        self.assert_grade(Grade.LATE_IF_HARSHER, stand_in(
            lambda heaps, taken, mine, _: 600 * (mine > 999 and is_hard(heaps)),
            think_ms=lambda heaps, taken, mine, _: 800 * (mine > 999 and not is_hard(heaps))))

    def test_a_long_game_of_a_random_bot_gets_a_few_tries_to_come_again(self):
        plays, usual = count(), stand_in(think_ms=lambda heaps, taken, mine, _: 550 * (mine > 999))

        def player(game):
            is_long = game.busy or (game == Game((100,)) and next(plays) % 3 == 0)
            return usual(game) if is_long else play_of(1, game)

        self.assert_grade(Grade.SAFE, player)

    def test_a_lone_costly_play_keeps_its_warning(self):
        plays, usual = count(), stand_in()
        self.assert_grade(Grade.HALF_THE_CLOCK,
                          lambda game: usual(game) if next(plays) else play_of(700, game))

    def test_a_bot_that_heeds_the_opponents_clock_fails_whatever_the_starts(self):
        for plan in default_plan(), plan_for([(9, 9)], 1):
            for think_ms in (lambda heaps, taken, mine, theirs: 1100 * (theirs < 500),
                             lambda heaps, taken, mine, theirs: max(mine - theirs, 0) * 1.5):
                verdict = self.assert_grade(Grade.FORFEIT, stand_in(think_ms=think_ms), plan=plan)
                self.assertGreater(verdict.play.game.pace_ms, 0)

    def test_the_load_falls_on_the_costliest_games_of_the_users_starts(self):
        player = stand_in(lambda heaps, taken, mine, _: 400 * (len(heaps) == 10 and mine > 999))
        verdict = self.assert_grade(Grade.FORFEIT, player, load=True)
        self.assertEqual((len(verdict.play.game.start), verdict.play.game.busy > 1), (10, True))
        plays = self.measured(player, plan_for([(3, 4)], 1), quick=True, load=True).plays
        self.assertEqual({play.game.start for play in plays if play.game.busy == 8}, {(3, 4)})

    def test_a_quick_run_of_the_slowest_bot_ends_in_time(self):
        self.measured(stand_in(think_ms=lambda heaps, taken, mine, _: 940 * (mine > 999)),
                      setup_seconds=2.9, quick=True)
        self.assertLess(self.seconds, 38)

    def test_the_search_takes_its_time_and_keeps_no_more_plays_for_it(self):
        alive, most_alive = weakref.WeakValueDictionary(), [0]

        def player(game):
            play = play_of(0, game, turns_ns=array("q", [1000]))  # which can be referred to weakly
            alive[len(most_alive)] = play.turns_ns
            most_alive.append(len(alive))
            return play

        self.assertGreater(self.measured(player).games, 2900)
        self.assertLess(max(most_alive), 1200)
