"""The one rule, and latency's verdict and report, on plays that are made up."""
import json
import math
import unittest
from dataclasses import replace

from made_up import never_ready, play_of, stand_in
from nimbench.excuse import Grade, is_excusable, with_replays
from nimbench.latency import measure, overhead, report
from nimbench.latency.overhead import IDLING, LOADS, ONE_CPU
from nimbench.latency.verdict import Evidence, judge
from nimbench.play import GAME_NS, LONGEST_GAME, MS, SECOND, SLOPPY, Game
from nimbench.rounds import Samples
from nimbench.search.first import plan_for, usual_plan

FIXED = usual_plan().games
CHEAP = [play_of(1, game) for game in FIXED]
OTHER = Game((3, 4), SECOND, SLOPPY, seed=77)


def results_of(evidence, max_clock_ms=1000):
    timed = Samples([[play_of(0, turns_ns=[23_400, 12_300])], [play_of(0, turns_ns=[9e5, 9e5])]])
    played = {judge: {"floor": timed, "mine.cpp": timed} for judge in (ONE_CPU, IDLING, *LOADS)}
    return report.Results("machine", {"floor": "floor", "mine.cpp": "mine.cpp"},
                          {"mine.cpp": judge(evidence, FIXED, max_clock_ms * MS)},
                          overhead.summarise(played), [], None, False)


def said(*plays, max_clock_ms=1000):
    """The text, with its paragraphs unwrapped."""
    text = report.as_text(results_of(Evidence([*CHEAP, *plays]), max_clock_ms))
    return text.replace("\n    ", " ")


def in_turn(*plays):
    waiting = list(plays)
    return lambda _: waiting.pop(0)


class Excuses(unittest.TestCase):
    def test_only_time_that_changes_the_verdict_excuses(self):
        for ms, taken_ms, max_ms, expected in [
                (1000, 700, 1000, True), (1000, 60, 1000, True), (600, 200, 1000, True),
                (350, 100, 300, True),
                (1000, 0, 1000, False), (1000, 5, 1000, False), (301, 2, 300, False),
                (400, 300, 1000, False), (900, 300, 1000, False), (1000, 500, 300, False)]:
            play = play_of(ms, taken_ns=taken_ms * MS)
            self.assertEqual(is_excusable(play, max_ms * MS), expected, (ms, taken_ms, max_ms))

    def test_a_crash_has_no_excuse_and_a_wait_excuses_only_its_own_phase(self):
        self.assertFalse(is_excusable(play_of(600, forfeit="crash", taken_ns=500 * MS), GAME_NS))
        self.assertFalse(is_excusable(
            play_of(1000, startup_ns=2000 * MS, startup_taken_ns=1900 * MS), GAME_NS))
        self.assertFalse(is_excusable(never_ready(), GAME_NS))
        self.assertTrue(is_excusable(never_ready(startup_taken_ns=2000 * MS), GAME_NS))

    def test_an_excused_play_is_replaced_and_listed(self):
        stalled = play_of(1000, taken_ns=900 * MS)
        play = with_replays(in_turn(stalled, play_of(20)), GAME_NS)(LONGEST_GAME)
        verdict = judge(Evidence([play]), FIXED)
        self.assertEqual((verdict.grade, verdict.is_machine_busy), (Grade.SAFE, False))
        self.assertEqual(verdict.worst.excused, [stalled])
        self.assertIn("left out: 1 of its plays, since other programs took its CPU", said(play))
        self.assertIn("A time-out was left out", said(play).splitlines()[-2])

    def test_the_third_play_counts_and_the_machine_is_called_busy(self):
        stalled = play_of(1000, taken_ns=900 * MS)
        play = with_replays(in_turn(*[stalled] * 3, play_of(20)), GAME_NS)(LONGEST_GAME)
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
                      "--max-clock 300.", text)
        self.assertIn("a cache that it wrote: a judge keeps none", text)
        self.assertNotIn("cache", said(play_of(700, OTHER), play_of(690, OTHER)))

    def test_a_slow_start_earns_a_warning(self):
        self.assertIn("Warning: mine.cpp could lose on time on a slower judge: its slowest start "
                      "takes 2.90 s", said(play_of(1, startup_ns=2900 * MS)))

    def test_a_forfeit_under_load_fails(self):
        verdict = judge(Evidence(CHEAP, forfeit_under_load="8 busy: late"), FIXED)
        self.assertEqual(verdict.grade, Grade.FAILS)

    def test_a_short_run_says_what_it_left(self):
        text = report.as_text(results_of(Evidence([*CHEAP[:5], play_of(1, OTHER)])))
        self.assertIn(f"stopped at the time limit: 5 of {len(FIXED)} games", text)

    def test_tables_fit_a_terminal(self):
        rows = [line for line in said(play_of(123, peak_kib=99_000)).splitlines() if "|" in line]
        self.assertLessEqual(max(map(len, rows)), 80)

    def test_the_output_says_that_a_bot_gets_one_cpu(self):
        self.assertIn("A bot gets one CPU here", said())


class Budgets(unittest.TestCase):
    def verdict(self, player, *more, seconds=math.inf):
        evidence = measure.evidence_from(player, [*more, *map(player, FIXED)], seconds, None)
        self.assertTrue(evidence.on_short_clock)
        return judge(evidence, FIXED)

    def test_a_bot_that_budgets_its_clock_gets_no_warning(self):
        verdict = self.verdict(stand_in(lambda heaps, taken, left_ms: (left_ms - 100) / 12))
        self.assertEqual(verdict.grade, Grade.SAFE)
        self.assertGreater(verdict.worst.costliest.clock_ns, 850 * MS)

    def test_one_that_does_not_is_warned_and_the_short_clock_is_no_forfeit(self):
        verdict = self.verdict(stand_in(lambda *_: 12))
        self.assertEqual((verdict.grade, verdict.worst.forfeits), (Grade.WARNING, []))
        self.assertEqual(verdict.worst.costliest.game.clock_ns, GAME_NS)

    def test_a_search_that_ignores_the_budget_is_seen_behind_it(self):
        player = stand_in(lambda heaps, _, left_ms: 600 if heaps == [100] else (left_ms - 100) / 12)
        self.assertEqual(self.verdict(player, seconds=0).grade, Grade.WARNING)

    def test_so_is_one_that_budgets_only_some_kinds_of_game(self):
        player = stand_in(lambda heaps, _, left_ms: 17 if len(heaps) > 7 else (left_ms - 100) / 12)
        repeats = [player(LONGEST_GAME)] * 10
        self.assertEqual(self.verdict(player, *repeats).grade, Grade.WARNING)

    def test_a_budget_is_seen_though_the_game_is_shorter_when_played_again(self):
        player = stand_in(lambda heaps, _, left_ms: (left_ms - 100) / 80)
        longer = play_of(700)
        self.assertLess(player(longer.game).clock_ns, 500 * MS)
        self.assertEqual(self.verdict(player, longer).grade, Grade.SAFE)

    def test_a_cache_that_halves_the_time_is_no_budget(self):
        verdict = self.verdict(lambda game: play_of(450, game), play_of(900))
        self.assertEqual(verdict.grade, Grade.WARNING)

    def test_a_lone_costly_play_is_no_budget(self):
        self.assertEqual(self.verdict(stand_in(lambda *_: 0), play_of(700)).grade, Grade.WARNING)


class TimedPlays(unittest.TestCase):
    PONDERED = play_of(400, replace(LONGEST_GAME, idle_ns=50_000))
    CRASHED = play_of(1, forfeit="crash")

    def counted(self, plan, lost=None):
        played = {IDLING: {"bot": Samples([[play_of(1)]], untimed=[self.PONDERED], lost=lost)},
                  LOADS[-1]: {"bot": Samples([[play_of(900)]])}}
        return measure.counted("bot", played, plan)

    def test_they_count_warm_up_and_all_but_not_under_load(self):
        plays = self.counted(usual_plan())
        self.assertEqual(plays, [self.PONDERED, play_of(1)])
        self.assertIn("the opponent took time", said(*plays, max_clock_ms=100))
        bot = json.loads(report.as_json(results_of(Evidence(plays), 100)))["bots"][1]
        self.assertEqual((bot["passes"], bot["worst"]["idle_ns"]), (False, 50_000))

    def test_beside_the_users_starts_only_a_forfeit_counts(self):
        self.assertEqual(self.counted(plan_for([(1,)], 1), lost=self.CRASHED), [self.CRASHED])
