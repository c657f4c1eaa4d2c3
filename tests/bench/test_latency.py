"""The grade of a play, and latency's verdict and report, on plays that are made up."""
import json
import unittest
from dataclasses import replace

from made_up import never_ready, play_of
from nimbench.commands import Commands
from nimbench.grade import Grade, is_disturbed, with_retries
from nimbench.latency import measure, overhead, report
from nimbench.latency.evidence import IDLING, LOADS, ONE_CPU, Evidence
from nimbench.latency.verdict import verdict_of
from nimbench.outcome import Coverage
from nimbench.play import GAME_NS, LONGEST_GAME, MS, SECOND, SLOPPY, Game
from nimbench.search.fixed import default_plan, plan_for

FIXED = default_plan().games
CHEAP = [play_of(1, game) for game in FIXED]
OTHER = Game((3, 4), SECOND, SLOPPY, seed=77)
HARSHER = replace(OTHER, is_harsher=True, busy=1)


def evidence_of(*plays, seconds=10):
    games = len({play.game for play in plays})
    return Evidence(plays, games,
                    [Coverage("fixed games", min(games, len(FIXED)), len(FIXED), seconds)])


def results_of(evidence, max_clock_ms=1000, commands=Commands("build")):
    timed = [play_of(0, turns_ns=[23_400, 12_300]), play_of(0, turns_ns=[9e5, 9e5])]
    played = {name: {"floor": timed, "mine.cpp": timed} for name in (ONE_CPU, IDLING, *LOADS)}
    return report.Results("machine", {"floor": "floor", "mine.cpp": "mine.cpp"}, ["mine.cpp"],
                          {"mine.cpp": verdict_of(evidence, max_clock_ms * MS)},
                          overhead.summarise(played), commands, [], None, False)


def said(*plays, max_clock_ms=1000):
    """The text, with its paragraphs unwrapped."""
    text = report.as_text(results_of(evidence_of(*CHEAP, *plays), max_clock_ms))
    return text.replace("\n    ", " ")


def in_turn(*plays):
    waiting = list(plays)
    return lambda _: waiting.pop(0)


class Interference(unittest.TestCase):
    def test_only_interference_that_changes_the_grade_disturbs_a_play(self):
        for ms, interference_ms, max_ms, expected in [
                (1000, 700, 1000, True), (1000, 60, 1000, True), (600, 200, 1000, True),
                (350, 100, 300, True),
                (1000, 0, 1000, False), (1000, 5, 1000, False), (301, 2, 300, False),
                (400, 300, 1000, False), (900, 300, 1000, False), (1000, 500, 300, False)]:
            play = play_of(ms, interference_ns=interference_ms * MS)
            self.assertEqual(is_disturbed(play, max_ms * MS), expected, play)

    def test_a_crash_always_counts_and_a_wait_disturbs_only_its_own_phase(self):
        self.assertFalse(is_disturbed(play_of(600, forfeit="crash", interference_ns=500 * MS)))
        self.assertFalse(is_disturbed(
            play_of(1000, startup_ns=2000 * MS, startup_interference_ns=1900 * MS), GAME_NS))
        self.assertFalse(is_disturbed(never_ready(), GAME_NS))
        self.assertTrue(is_disturbed(never_ready(startup_interference_ns=2000 * MS), GAME_NS))

    def test_a_late_reply_shows_whether_the_play_could_have_been_in_time(self):
        for interference_ms, expected in (60, False), (800, True):
            play = play_of(1000, interference_ns=interference_ms * MS, late_reply_ns=3000 * MS)
            self.assertEqual(is_disturbed(play), expected)
        self.assertFalse(is_disturbed(never_ready(startup_interference_ns=300 * MS,
                                                  late_reply_ns=9000 * MS)))

    def test_a_disturbed_play_is_replaced_and_listed(self):
        stalled = play_of(1000, interference_ns=900 * MS)
        play = with_retries(in_turn(stalled, play_of(20)), GAME_NS)(LONGEST_GAME)
        verdict = verdict_of(evidence_of(play))
        self.assertEqual((verdict.grade, verdict.is_machine_busy), (Grade.SAFE, False))
        self.assertEqual(verdict.worst.discarded, [stalled])
        self.assertIn("discarded: 1 of its plays, since other programs took its CPU", said(play))
        self.assertIn("A time-out was discarded", said(play).splitlines()[-2])

    def test_the_third_play_counts_and_the_machine_is_called_busy(self):
        stalled = play_of(1000, interference_ns=900 * MS)
        play = with_retries(in_turn(*[stalled] * 3, play_of(20)), GAME_NS)(LONGEST_GAME)
        self.assertRegex(said(play), "FAILS: it forfeits a game .* The machine is busy")
        self.assertNotIn("busy", said(play_of(1000)).splitlines()[-2])


class Verdicts(unittest.TestCase):
    def test_a_sound_bot_has_time_to_spare(self):
        self.assertIn(f"mine.cpp has time to spare in these {len(FIXED)} games: its worst game "
                      "takes 499 ms, 50% of the clock.", said(play_of(499)))

    def test_one_time_out_fails_though_it_does_not_recur(self):
        text = said(play_of(1000, OTHER), play_of(1, OTHER))
        self.assertIn("mine.cpp FAILS: it forfeits a game from 3 4", text)
        self.assertRegex(text, r"\| 1.00 s +\| 1.00 ms ")
        self.assertTrue(text.endswith("nimarena match --heaps '3 4' --seed 77 --only 2 mine.cpp "
                                      "@sloppy:0.2"))

    def test_the_command_plays_a_crash_rather_than_a_costly_game(self):
        self.assertIn("'3 4'", said(play_of(900), play_of(1, OTHER, forfeit="crash"))[-60:])

    def test_an_outlier_counts_and_gets_no_cause_that_was_not_observed(self):
        text = said(play_of(700, OTHER), play_of(1, OTHER), max_clock_ms=300)
        self.assertIn("FAILS: its worst game takes 700 ms, 70% of the clock, which is past "
                      "--max-clock.", text)
        self.assertIn("that play is an outlier", text)
        self.assertNotRegex(text, "cache|chance|cause")
        self.assertNotIn("outlier", said(play_of(700, OTHER), play_of(690, OTHER)))

    def test_a_slow_start_earns_a_warning(self):
        self.assertIn("Warning: mine.cpp could lose on time on a slower judge: its slowest "
                      "start-up takes 2.90 s", said(play_of(1, startup_ns=2900 * MS)))

    def test_a_forfeit_under_load_fails(self):
        text = said(play_of(1000, replace(OTHER, busy=4)))
        self.assertRegex(text, "FAILS: it forfeits a game from .*, beside . busy")
        self.assertEqual(text.splitlines()[-1],
                         "  build/nimbench latency --quick --load --heaps '3 4' --seed 77 mine.cpp")

    def test_a_game_under_load_need_only_be_finished(self):
        self.assertIn("time to spare", said(play_of(900, replace(OTHER, busy=4)), max_clock_ms=300))

    def test_a_time_out_under_the_harsher_judge_is_a_warning_with_that_game(self):
        results = results_of(evidence_of(*CHEAP, play_of(1000, HARSHER)))
        self.assertRegex(report.as_text(results), r"Warning: .* times out from 3 4.*\n.*\n  build/"
                         r"nimbench latency --quick --heaps '3 4' --seed 77 mine.cpp$")
        self.assertIn(OTHER, plan_for([(3, 4)], 77).games)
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

    def test_every_warning_has_a_remedy_and_a_command_that_fits_a_line(self):
        widest = Game((10,) * 10)
        for play in [play_of(600, widest), play_of(1, widest, startup_ns=1700 * MS),
                     play_of(1000, replace(widest, is_harsher=True, busy=4))]:
            warning, remedy, command = said(play).splitlines()[-3:]
            self.assertRegex(warning, "^Warning")
            self.assertRegex(remedy, "^Do less")
            self.assertLessEqual(len(command), 100)

    def test_a_bot_that_never_replies_has_dashes_for_times(self):
        text = report.as_text(results_of(evidence_of(never_ready())))
        self.assertRegex(text, r"\| mine.cpp \| 1 +(\| - +){4}\|")
        self.assertNotIn("0.00 ns", text)

    def test_the_examined_time_out_is_the_one_that_is_shown(self):
        text = said(play_of(1000, OTHER), play_of(1000, OTHER, forfeit="slow", was_examined=True))
        self.assertRegex(text, "forfeit: from 3 4.*: slow\n")

    def test_tables_fit_a_terminal(self):
        rows = [line for line in said(play_of(123, peak_kib=99_000)).splitlines() if "|" in line]
        self.assertLessEqual(max(map(len, rows)), 80)

    def test_the_output_says_that_a_bot_gets_one_cpu(self):
        self.assertIn("A bot gets one CPU here", said())


class Outcomes(unittest.TestCase):
    def test_a_short_run_is_inconclusive_and_says_what_would_decide_it(self):
        results = results_of(evidence_of(*CHEAP[:5]), commands=Commands("build", ["--seed", "3"]))
        finding, lack, command = report.as_text(results).splitlines()[-3:]
        self.assertIn("nothing found so far, in 5 games", finding)
        self.assertIn(f"inconclusive: the time ran out after 5 of the {len(FIXED)} fixed", lack)
        self.assertEqual(command, "  build/nimbench latency --seed 3 mine.cpp")
        found = json.loads(report.as_json(results))
        bot = found["bots"][1]
        self.assertEqual((found["outcome"], bot["outcome"], bot["passes"], bot["deciding_command"]),
                         ("inconclusive", "inconclusive", False, command.strip()))
        self.assertEqual(results.outcome.exit_status, 3)

    def test_a_bot_too_slow_for_the_default_limit_is_given_more_seconds(self):
        text = report.as_text(results_of(evidence_of(*CHEAP[:5], seconds=700)))
        self.assertTrue(text.endswith("latency --seconds 1400 mine.cpp"), text)

    def test_a_failure_counts_however_short_the_run(self):
        results = results_of(evidence_of(play_of(1000)))
        self.assertEqual(results.outcome.exit_status, 1)
        self.assertNotIn("inconclusive", report.as_text(results) + report.as_json(results))

    def test_a_warning_passes_in_a_whole_run_and_is_still_given_in_a_short_one(self):
        slow = play_of(1, startup_ns=1700 * MS)
        self.assertEqual(results_of(evidence_of(*CHEAP, slow)).outcome.exit_status, 0)
        self.assertRegex(report.as_text(results_of(evidence_of(slow))),
                         "(?s)Warning: .* slowest start-up .* inconclusive")

    def test_of_several_bots_a_failure_outranks_a_short_run_and_that_a_pass(self):
        verdicts = {"sound": verdict_of(evidence_of(*CHEAP)),
                    "short": verdict_of(evidence_of(CHEAP[0])),
                    "late": verdict_of(evidence_of(play_of(1000)))}
        results = replace(results_of(evidence_of(*CHEAP)), verdicts=verdicts)
        self.assertEqual([replace(results, judged=list(verdicts)[:count]).outcome.exit_status
                          for count in (1, 2, 3)], [0, 3, 1])


class TimedPlays(unittest.TestCase):
    PONDERED = play_of(400, replace(LONGEST_GAME, idle_ns=50_000))
    CRASHED = play_of(1, forfeit="crash")

    def counted(self, plan, *plays):
        return measure.with_timed_plays(evidence_of(), "bot", {IDLING: {"bot": plays}}, plan).plays

    def test_they_count(self):
        plays = self.counted(default_plan(), self.PONDERED, play_of(1))
        self.assertEqual(plays, [self.PONDERED, play_of(1)])
        bot = json.loads(report.as_json(results_of(evidence_of(*plays), 100)))["bots"][1]
        self.assertEqual((bot["passes"], bot["worst"]["idle_ns"]), (False, 50_000))
        self.assertTrue(bot["worst"]["command"].endswith("@perfect+1ms"))

    def test_beside_the_users_starts_only_a_forfeit_counts(self):
        self.assertEqual(self.counted(plan_for([(1,)], 1), self.PONDERED, self.CRASHED),
                         [self.CRASHED])
