"""The one rule, and latency's verdict and report, on plays that are made up."""
import json
import unittest
import weakref
from array import array
from contextlib import nullcontext
from dataclasses import replace
from itertools import count
from unittest import mock

from made_up import Simulation, never_ready, play_of, stand_in
from nimbench.grade import Grade, is_disturbed, with_retries
from nimbench.latency import measure, overhead, report
from nimbench.latency.evidence import IDLING, LOADS, ONE_CPU, Evidence
from nimbench.latency.verdict import verdict_of
from nimbench.play import GAME_NS, LONGEST_GAME, MS, SECOND, SLOPPY, Game
from nimbench.search.fixed import plan_for, default_plan

FIXED = default_plan().games
CHEAP = [play_of(1, game) for game in FIXED]
OTHER = Game((3, 4), SECOND, SLOPPY, seed=77)
HARSHER = replace(OTHER, lag_ms=1, busy=1)


def evidence_of(*plays):
    return Evidence(plays, len({play.game for play in plays}), len(FIXED))


def results_of(evidence, max_clock_ms=1000):
    timed = [play_of(0, turns_ns=[23_400, 12_300]), play_of(0, turns_ns=[9e5, 9e5])]
    played = {name: {"floor": timed, "mine.cpp": timed} for name in (ONE_CPU, IDLING, *LOADS)}
    return report.Results("machine", {"floor": "floor", "mine.cpp": "mine.cpp"},
                          {"mine.cpp": verdict_of(evidence, max_clock_ms * MS)},
                          overhead.summarise(played), [], [], False)


def said(*plays, max_clock_ms=1000):
    """The text, with its paragraphs unwrapped."""
    text = report.as_text(results_of(evidence_of(*CHEAP, *plays), max_clock_ms))
    return text.replace("\n    ", " ")


def in_turn(*plays):
    waiting = list(plays)
    return lambda _: waiting.pop(0)


class Excuses(unittest.TestCase):
    def test_only_time_that_changes_the_verdict_excuses(self):
        for ms, interference_ms, max_ms, expected in [
                (1000, 700, 1000, True), (1000, 60, 1000, True), (600, 200, 1000, True),
                (350, 100, 300, True),
                (1000, 0, 1000, False), (1000, 5, 1000, False), (301, 2, 300, False),
                (400, 300, 1000, False), (900, 300, 1000, False), (1000, 500, 300, False)]:
            play = play_of(ms, interference_ns=interference_ms * MS)
            self.assertEqual(is_disturbed(play, max_ms * MS), expected, (ms, interference_ms, max_ms))

    def test_a_crash_has_no_excuse_and_a_wait_excuses_only_its_own_phase(self):
        self.assertFalse(is_disturbed(play_of(600, forfeit="crash", interference_ns=500 * MS), GAME_NS))
        self.assertFalse(is_disturbed(
            play_of(1000, startup_ns=2000 * MS, startup_interference_ns=1900 * MS), GAME_NS))
        self.assertFalse(is_disturbed(never_ready(), GAME_NS))
        self.assertTrue(is_disturbed(never_ready(startup_interference_ns=2000 * MS), GAME_NS))

    def test_an_excused_play_is_replaced_and_listed(self):
        stalled = play_of(1000, interference_ns=900 * MS)
        play = with_retries(in_turn(stalled, play_of(20)), GAME_NS)(LONGEST_GAME)
        verdict = verdict_of(evidence_of(play))
        self.assertEqual((verdict.grade, verdict.is_machine_busy), (Grade.SAFE, False))
        self.assertEqual(verdict.worst.discarded, [stalled])
        self.assertIn("left out: 1 of its plays, since other programs took its CPU", said(play))
        self.assertIn("A time-out was left out", said(play).splitlines()[-2])

    def test_the_third_play_counts_and_the_machine_is_called_busy(self):
        stalled = play_of(1000, interference_ns=900 * MS)
        play = with_retries(in_turn(*[stalled] * 3, play_of(20)), GAME_NS)(LONGEST_GAME)
        self.assertRegex(said(play), "FAILS: it forfeits 1 of .* The machine is busy")
        self.assertNotIn("busy", said(play_of(1000)).splitlines()[-2])


class Verdicts(unittest.TestCase):
    def test_a_sound_bot_has_time_to_spare(self):
        self.assertIn(f"mine.cpp has time to spare in these {len(FIXED)} games: its worst game "
                      "takes 499 ms, 50% of the clock.", said(play_of(499)))

    def test_one_time_out_fails_though_it_does_not_recur(self):
        text = said(play_of(1000, OTHER), play_of(1, OTHER))
        self.assertIn("mine.cpp FAILS: it forfeits 1 of", text)
        self.assertRegex(text, r"\| 1.00 s +\| 1.00 ms ")
        self.assertTrue(text.endswith("nimarena match --heaps '3 4' --seed 77 --only 2 mine.cpp "
                                      "@sloppy:0.2"))

    def test_the_command_plays_a_crash_rather_than_a_costly_game(self):
        self.assertIn("'3 4'", said(play_of(900), play_of(1, OTHER, forfeit="crash"))[-60:])

    def test_a_cache_counts_and_is_named(self):
        text = said(play_of(700, OTHER), play_of(1, OTHER), max_clock_ms=300)
        self.assertIn("FAILS: its worst game takes 700 ms, 70% of the clock, which is past "
                      "--max-clock.", text)
        self.assertIn("a cache that it wrote: a judge keeps none", text)
        self.assertNotIn("cache", said(play_of(700, OTHER), play_of(690, OTHER)))

    def test_a_slow_start_earns_a_warning(self):
        self.assertIn("Warning: mine.cpp could lose on time on a slower judge: its slowest start "
                      "takes 2.90 s", said(play_of(1, startup_ns=2900 * MS)))

    def test_a_forfeit_under_load_fails(self):
        text = said(play_of(1000, replace(OTHER, busy=4)))
        self.assertIn("FAILS under load", text)
        self.assertRegex(text, r"taskset -c \d+ sh -c 'for n in \$\(seq 4\).* match --heaps '3 4'")

    def test_a_game_under_load_need_only_be_finished(self):
        self.assertIn("time to spare", said(play_of(900, replace(OTHER, busy=4)), max_clock_ms=300))

    def test_a_time_out_under_the_harsher_judge_is_a_warning_with_that_game(self):
        results = results_of(evidence_of(*CHEAP, play_of(1000, HARSHER)))
        self.assertRegex(report.as_text(results), r"Warning: .* times out from 3 4.*\n"
                                                  r".*\$\(seq 1\).* --lag 1 mine.cpp @sloppy:0.2$")
        bot = json.loads(report.as_json(results))["bots"][1]
        self.assertEqual((bot["passes"], bot["warning"]), (True, True))
        self.assertEqual((bot["worst"]["forfeits"], bot["harsher"]["cause"]), ([], "late"))

    def test_a_crash_under_the_harsher_judge_fails(self):
        self.assertIn("FAILS", said(play_of(1, HARSHER, forfeit="crash")))

    def test_half_the_clock_is_a_warning_until_the_harsher_judge_has_seen_as_much(self):
        twice = [play_of(800, OTHER), play_of(790, OTHER)]
        self.assertIn("Warning", said(*twice))
        self.assertIn("Warning", said(*twice, play_of(400, HARSHER)))
        self.assertIn("80% of the clock. A harsher judge leaves it 190 ms.",
                      said(*twice, play_of(810, HARSHER)))
        self.assertRegex(said(*twice, play_of(810, HARSHER), play_of(600)),
                         "Warning: .* it takes 600 ms from 50 50")

    def test_a_cache_that_halves_the_work_keeps_its_warning(self):
        self.assertIn("Warning", said(play_of(900, OTHER), play_of(450, OTHER),
                                      play_of(901, HARSHER)))

    def test_the_command_names_the_opponents_pace(self):
        self.assertRegex(said(play_of(1000, replace(OTHER, pace_ms=18))), r"@sloppy:0.2\+18ms$")

    def test_a_short_run_says_what_it_left(self):
        text = report.as_text(results_of(evidence_of(*CHEAP[:5])))
        self.assertIn(f"stopped at the time limit: 5 of {len(FIXED)} games", text)

    def test_tables_fit_a_terminal(self):
        rows = [line for line in said(play_of(123, peak_kib=99_000)).splitlines() if "|" in line]
        self.assertLessEqual(max(map(len, rows)), 80)

    def test_the_output_says_that_a_bot_gets_one_cpu(self):
        self.assertIn("A bot gets one CPU here", said())


class WholeRuns(unittest.TestCase):
    """With stand-ins for the bots."""

    def measured(self, player, plan=default_plan(), setup_seconds=0.02, **settings):
        settings = measure.Settings(**{"seconds": measure.QUICK_SECONDS, "quick": True} | settings)
        with (Simulation(setup_seconds) as simulation,
              mock.patch.object(measure, "without_preemption", nullcontext)):
            timer = simulation.timer({"floor": stand_in(), "nimbot": stand_in(), "bot": player})
            evidence = measure.measure(timer, plan, settings)[0]["bot"]
        self.seconds = simulation.seconds
        return evidence

    def assert_grade(self, expected, player, **settings):
        verdict = verdict_of(self.measured(player, **settings))
        self.assertEqual(verdict.grade, expected)
        self.assertLess(self.seconds, 38)
        return verdict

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
        plays = self.measured(player, plan_for([(3, 4)], 1), load=True).plays
        self.assertEqual({play.game.start for play in plays if play.game.busy == 8}, {(3, 4)})

    def test_a_quick_run_of_the_slowest_bot_ends_in_time(self):
        self.measured(stand_in(think_ms=lambda heaps, taken, mine, _: 940 * (mine > 999)),
                      setup_seconds=2.9)
        self.assertLess(self.seconds, 38)

    def test_the_search_takes_its_time_and_keeps_no_more_plays_for_it(self):
        alive, most_alive = weakref.WeakValueDictionary(), [0]

        def player(game):
            play = play_of(0, game, turns_ns=array("q", [1000]))  # which can be referred to weakly
            alive[len(most_alive)] = play.turns_ns
            most_alive.append(len(alive))
            return play

        self.assertGreater(self.measured(player, seconds=60).games, 2900)
        self.assertLess(max(most_alive), 1200)


class TimedPlays(unittest.TestCase):
    PONDERED = play_of(400, replace(LONGEST_GAME, idle_ns=50_000))
    CRASHED = play_of(1, forfeit="crash")

    def counted(self, plan, *plays):
        return measure.with_timed(evidence_of(), "bot", {IDLING: {"bot": plays}}, plan).plays

    def test_they_count(self):
        plays = self.counted(default_plan(), self.PONDERED, play_of(1))
        self.assertEqual(plays, [self.PONDERED, play_of(1)])
        bot = json.loads(report.as_json(results_of(evidence_of(*plays), 100)))["bots"][1]
        self.assertEqual((bot["passes"], bot["worst"]["idle_ns"]), (False, 50_000))
        self.assertTrue(bot["worst"]["command"].endswith("@perfect+1ms"))

    def test_beside_the_users_starts_only_a_forfeit_counts(self):
        self.assertEqual(self.counted(plan_for([(1,)], 1), self.PONDERED, self.CRASHED),
                         [self.CRASHED])
