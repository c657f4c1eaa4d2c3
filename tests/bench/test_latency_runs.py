"""latency's wiring, with real bots."""
import errno
import json
import os
import shutil
import signal
import time
import unittest
from pathlib import Path
from unittest import mock

from nimbench.latency.evidence import ONE_CPU
from nimbench.latency.measure import players_of, time_turns
from nimbench.outside.clock import CLOCK
from nimbench.outside.rounds import Rounds
from nimbench.outside.starts import read_starts
from nimbench.outside.timer import with_long_clock
from nimbench.play import MS, SECOND, SLOPPY, Game
from real import TOOLS, BotTest, another_program
from testing import BUILD, FAULTY, NIMARENA, NIMBENCH, PYTHON_ALONE, named

LATENCY = f"{NIMBENCH} latency --charts $T"
# One game of each step, and no charts. That is too little for a pass.
BRIEF = f"{PYTHON_ALONE} {LATENCY} --seconds 0"
INCONCLUSIVE = 3


class Commands(BotTest):
    def test_a_bot_gets_its_worst_game_intervals_and_charts(self):
        (self.scratch / ".gnuplot").write_text("set output '/dev/null'\n")
        done = self.shell(f"HOME=$T {LATENCY}/new/folder --quick --seconds 0 --load --json "
                          "--heaps '2 1' \"$T/bot when-won\"", INCONCLUSIVE)
        report = json.loads(done.stdout)
        bot = named(report["bots"], "when-won")
        self.assertEqual((bot["passes"], bot["missing"]),
                         (False, ["played only 1 of the 8 fixed games"]))
        self.assertEqual((bot["harsher"]["start"], bot["harsher"]["busy"]), ([2, 1], 1))
        self.assertGreaterEqual(bot["worst"]["game_ns"], bot["worst"]["turn_ns"])
        self.assertGreaterEqual(bot["worst"]["turn_ns"], 50 * MS)
        self.assertIsNone(named(report["bots"], "floor")["worst"])
        ratio = bot["judges"]["idling judge"]["ratio_to_floor"]["p50"]
        self.assertTrue(0 < ratio["low"] <= ratio["value"] <= ratio["high"])
        self.assertGreaterEqual(bot["judges"]["8 busy"]["ns"]["most clock"], 50 * MS)
        self.assertEqual([Path(path).read_bytes()[1:4] for path in report["charts"]], [b"PNG"] * 3)

    def test_a_time_out_is_recorded_and_its_command_plays_it(self):
        report = self.report(f"{BRIEF} --heaps '1 1 1 1 1 1 1 1 1 1' --record $T/worst.jsonl "
                             "--json \"$T/bot ten-heaps\"", 1)
        worst = named(report["bots"], "ten-heaps")["worst"]
        self.assertGreaterEqual(worst["turn_ns"], 1000 * MS)
        self.assertEqual(worst["forfeits"][0]["position"], [1] * 10)
        self.assertIn("it is too slow, and replied after", worst["forfeits"][0]["cause"])
        self.assertIn("timeout", self.shell(worst["command"] + " --time 50", None).stdout)
        sent = self.shell(f"{NIMARENA} replay $T/worst.jsonl --stdin first").stdout
        self.assertIn("READY FIRST\nTURN 1000 1000\n", sent)

    def test_a_record_replaces_no_file(self):
        (self.scratch / "kept").write_text("kept")
        self.assert_error(f"{BRIEF} --record $T/kept $T/bot", "exists")
        self.assertEqual((self.scratch / "kept").read_text(), "kept")
        self.assert_error(f"{BRIEF} --record $T/absent/new $T/bot", "absent")
        self.assert_error(f"{BRIEF} --record $T/new $T/bot true", "one BOT")

    def test_past_the_limit_it_fails(self):
        done = self.shell(f"{BRIEF} --quick --heaps 2 --max-clock 40 \"$T/bot when-won\"", 1)
        self.assertRegex(done.stdout, "when-won FAILS: .* past --max-clock")
        self.assertIn("rough intervals", done.stdout)
        self.assertIn("| idling judge", done.stdout)
        self.assertIn("gnuplot is not installed", done.stderr)

    def test_within_the_limit_it_does_not_fail_whatever_the_baseline_takes(self):
        self.shell(f"{BRIEF} --heaps 2 --max-clock 999 \"$T/bot when-won\"", INCONCLUSIVE)
        shutil.copytree(TOOLS, self.scratch / "lib")
        (self.scratch / "lib/nimbot").write_text("#!/bin/sh\nexec $T/bot when-won\n")
        slow = BRIEF.replace(f"{BUILD}/nimbench", "$T/lib/launch.py") + " --heaps 2 --max-clock 49"
        self.shell(slow, 1)
        done = self.shell(f"{slow} --json $T/bot", None)
        _, nimbot, bot = json.loads(done.stdout)["bots"]
        self.assertEqual((nimbot["outcome"], done.returncode),
                         ("fails", 1 if bot["outcome"] == "fails" else INCONCLUSIVE))

    def test_a_run_that_has_played_all_that_it_needs_passes(self):
        done = self.shell(f"{PYTHON_ALONE} {LATENCY} --seconds 1.2 --quick --json --heaps 1", None)
        bot = json.loads(done.stdout)["bots"][-1]
        if bot["missing"]:
            self.skipTest(f"the machine is too busy: it {bot['missing'][0]}")
        self.assertEqual((done.returncode, bot["outcome"], bot["passes"]), (0, "passes", True))

    def test_the_harsher_judge_leaves_the_start_alone_and_a_load_does_not(self):
        bot = "ls /proc/$PPID/task >> threads; echo >> threads; exec ./bot"
        with self.timer(bot) as timer:
            for is_harsher in True, False:
                timer.play(bot, with_long_clock(Game((1,), busy=2, is_harsher=is_harsher)))
        listings = (self.scratch / "threads").read_text().split("\n\n")
        self.assertEqual([len(listing.split()) for listing in listings[:2]], [1, 3])

    def test_a_real_time_policy_is_not_passed_on(self):
        with (mock.patch("os.sched_getscheduler", return_value=os.SCHED_FIFO),
              mock.patch("os.sched_setscheduler") as set_policy, self.timer("./bot") as timer):
            set_policy.assert_called_once_with(timer.pid, os.SCHED_OTHER, os.sched_param(0))

    def test_sigquit_leaves_no_temporary_folder(self):
        (self.scratch / "temporary").mkdir()
        # A shell that runs the tests in the background has them ignore the signal.
        earlier = signal.signal(signal.SIGQUIT, signal.SIG_DFL)
        self.addCleanup(signal.signal, signal.SIGQUIT, earlier)
        self.shell(f"TMPDIR=$T/temporary {BRIEF} \"$T/bot quit-nimbench\"", 131)
        self.assertEqual(list((self.scratch / "temporary").iterdir()), [])

    def test_a_bot_that_needs_over_half_the_cpu_gets_a_game_that_it_loses(self):
        done = self.shell(f"{BRIEF} --heaps 1 --json \"$T/bot most-of-the-clock\"", None)
        bot = json.loads(done.stdout)["bots"][-1]
        # On a busy machine it may not even finish the usual game.
        if not bot["machine_busy"]:
            self.assertEqual((done.returncode, bot["warning"]), (INCONCLUSIVE, True))
            self.assertRegex(bot["worst"]["command"], "nimbench latency --quick --heaps 1 '")

    def test_the_record_is_saved_first_and_whole_or_not_at_all(self):
        for name, redirection in ("closed", ">&-"), ("piped", "2>&1 | true"):
            self.shell(f"{BRIEF} --record $T/{name} $T/bot {redirection}", None)
            self.assertIn("moves", json.loads((self.scratch / name).read_text()))
        done = self.shell(f"ulimit -f 1; {BRIEF} --heaps '50 50' --record $T/full $T/bot", 2)
        self.assertIn("File too large", done.stderr)
        self.assertIn("The worst case", done.stdout)
        self.assertFalse("record is in" in done.stdout or (self.scratch / "full").exists())

    def test_it_reports_with_stderr_closed(self):
        self.assertIn("The worst case", self.shell(f"{BRIEF} $T/bot 2>&-", INCONCLUSIVE).stdout)

    def test_an_interrupt_during_its_imports_is_quiet(self):
        (self.scratch / "early").mkdir()
        (self.scratch / "early/argparse.py").write_text("raise KeyboardInterrupt")
        self.assertEqual(self.shell(f"PYTHONPATH=$T/early {NIMBENCH} --help", 130).stderr, "")

    def test_a_fault_of_its_own_is_an_error_and_no_failure_of_the_bot(self):
        program = "from nimbench.outside.tools import *; run_main('', Path(), lambda _: 1 / 0)"
        self.assert_error(f'PYTHONPATH=bench python3 -SBc "{program}"', "ZeroDivisionError")

    def test_a_forfeit_while_the_overhead_is_timed_counts_too(self):
        text = self.shell(f"{BRIEF} --heaps 1 \"$T/bot crash-late\"", 1).stdout
        self.assertIn("forfeit: from 50 50, moving first, at 41 41", text)
        self.assertIn("match --heaps '50 50'", text.splitlines()[-1])

    def test_a_forfeit_spares_the_rest(self):
        bots = self.report(f"{BRIEF} '{FAULTY} abort' --json /bin/true $T/bot", 1)["bots"]
        self.assertIn("signal 6", named(bots, "abort")["judges"]["one CPU"]["forfeit"])
        self.assertIn("status 0", named(bots, "true")["judges"]["one CPU"]["forfeit"])
        self.assertEqual([bot["outcome"] for bot in bots[2:]], ["fails", "fails", "inconclusive"])

    def test_a_bot_that_is_saved_during_a_run_stops_it(self):
        for command in f"{BRIEF} $T/saved", f"{NIMBENCH} compare $T/bot $T/saved", \
                       f"{NIMBENCH} startup $T/saved":
            (self.scratch / "saved").write_text("#!/bin/sh\necho >> $T/saved; exec $T/bot\n")
            (self.scratch / "saved").chmod(0o755)
            done = self.shell(command, 2)
            self.assertEqual((done.stderr.count("changed while"), done.stdout), (1, ""))

    def test_a_name_stays_text(self):
        done = self.shell(f'B=$(realpath {BUILD}); cd $T; cp -- bot "$NAME" && '
                          '"$B/nimbench" latency --seconds 0 --max-clock 0 -- "$NAME" > out; '
                          'cat out && tail -n 1 out | bash && test ! -e ran',
                          NAME="-'\"`touch ran`\udcff\033|한")
        self.assertIn("| -'\"`touch ran`\\xff\\x1b\\|한 ", done.stdout)
        self.assertIn(f"Charts are in {self.scratch}: nimbench-latency.png", done.stdout)

    def test_a_chart_is_replaced_whole_or_not_at_all(self):
        (self.scratch / "nimbench-latency.png").write_text("old")
        (self.scratch / "tools").mkdir()
        gnuplot = self.scratch / "tools/gnuplot"
        gnuplot.write_text("#!/bin/sh\n[ $CRASH ] && kill -SEGV $$; head -c 99999 /dev/zero\n")
        gnuplot.chmod(0o755)
        command = f"PATH=$T/tools:$PATH {LATENCY} --seconds 0"
        self.assertIn("gnuplot failed: Segmentation fault",
                      self.shell(command, INCONCLUSIVE, CRASH="1").stderr)
        done = self.shell(f"ulimit -f 8; {command}", INCONCLUSIVE)
        self.assertIn("File too large", done.stderr)
        self.assertNotIn("Charts are in", done.stdout)
        self.assertEqual((self.scratch / "nimbench-latency.png").read_text(), "old")

    def test_progress_shows_on_a_terminal(self):
        self.assertRegex(self.shell(f'script -qec "{BRIEF}" /dev/null', INCONCLUSIVE).stdout,
                         r"nimbot, fixed games: game 1 of 94, about \d+ s left")

    def test_starts_are_read_as_in_the_arena(self):
        done = self.shell(f"printf 'a,b\\r\\n1,2\\r\\n3,4\\r\\n' | "
                          f"{BRIEF} --json --starts /dev/stdin", INCONCLUSIVE)
        worst = named(json.loads(done.stdout)["bots"], "nimbot")["worst"]
        self.assertEqual((worst["games_planned"], worst["start"]), (10, [3, 4]))
        self.assertIn("read 2 starts; the first is 1 2", done.stderr)

    def test_bad_usage_is_an_error(self):
        for words, cause in [
                ("", "COMMAND"), ("compare one", "NEW"), ("startup --slow", "--slow"),
                ("startup absent.cpp", "no such file"), ("startup absent", "cannot start 'absent'"),
                ("latency @perfect", "no process to time"), ("latency --seed x", "whole number"),
                ("latency --starts $T/absent", "absent"),
                ("latency --charts $T/bot/charts", "cannot make the folder"),
                ("latency --heaps '60 60'", "more than 100 stones"),
                ("latency --heaps 1 --starts lost", "not allowed with"),
                ("latency --max-clock nan", "--max-clock"), ("latency --seconds=-1", "--seconds")]:
            self.assert_error(f"{NIMBENCH} {words}", cause)


class Timer(BotTest):
    def test_it_plays_the_arenas_very_game(self):
        game = Game((20, 30, 40), SECOND, SLOPPY, seed=77, pace_ms=2)
        self.shell(f"{NIMARENA} match --heaps '20 30 40' --seed 77 --only 2 --time 600000 $T/bot "
                   f"{SLOPPY}+2ms --record $T/arena.jsonl")
        with self.timer("./bot") as timer:
            play = timer.play("./bot", with_long_clock(game))
        ours, arenas = ([(move["heap"], move["take"]) for move in json.loads(line)["moves"]]
                        for line in (play.record, (self.scratch / "arena.jsonl").read_text()))
        self.assertEqual((ours, play.opponent_ns), (arenas, len(ours[::2]) * 2 * MS))
        left = [90 - sum(take for _, take in ours[:ply]) for ply in range(1, len(ours), 2)]
        self.assertEqual([sum(heaps) for heaps in play.positions], left)

    def test_starts_are_drawn_as_in_the_arena_and_only_the_largest_are_kept(self):
        self.shell(f"{NIMARENA} match @perfect @perfect --starts lost --seed 7 --record $T/lost")
        arenas = [tuple(json.loads(line)["heaps"])
                  for line in (self.scratch / "lost").read_text().splitlines()]
        self.assertEqual(set(read_starts(self.dirs, "--starts", "lost", 7)), set(arenas))
        (self.scratch / "many").write_text("1 2\n9 9\n1 1\n3 3\n")
        with mock.patch("nimbench.outside.starts.MOST_STARTS", 2):
            self.assertEqual(read_starts(self.dirs, "--starts", f"{self.scratch}/many", 1),
                             [(9, 9), (3, 3)])

    def test_the_peak_of_memory_is_of_the_whole_game(self):
        with self.timer("./bot hoard", "./bot") as timer:
            hoard, plain = (timer.play(bot, Game((2, 2))).peak_kib for bot in timer.labels)
        self.assertTrue(63 << 10 < hoard < 70 << 10 and 0 < plain < 8 << 10, (hoard, plain))

    def test_a_bot_with_one_turn_from_a_lost_start_is_timed_from_a_won_one(self):
        with self.timer("./bot resign") as timer:
            timed = time_turns(timer, players_of(timer), Rounds(1))
        self.assertEqual(len(timed[ONE_CPU]["./bot resign"][0].turns_ns), 50)

    def test_a_refused_policy_costs_only_the_idling_judge(self):
        with self.timer("./bot") as timer:
            for number in errno.EPERM, errno.EINVAL:
                with mock.patch("os.sched_setscheduler", side_effect=OSError(number, "no")):
                    timed = time_turns(timer, players_of(timer), Rounds(1))
                self.assertEqual(list(timed), [ONE_CPU])

    def test_a_game_with_a_pause_is_played_again(self):
        pauses = CLOCK.pauses
        with self.timer("./bot pause paused") as timer:
            timer.play("./bot pause paused", Game((1,)))
        self.assertGreater(CLOCK.pauses, pauses)
        self.assertGreater((self.scratch / "paused").stat().st_size, 1)

    @unittest.skipUnless(os.path.exists("/proc/self/schedstat"), "the kernel tells no waits")
    def test_other_programs_are_seen_and_our_own_work_is_never_put_down_to_them(self):
        bots = "./bot thread", "./bot child", "./bot ended-threads"
        with self.timer(*bots) as timer, another_program(), another_program():
            for bot, busy in [*((bot, 0) for bot in bots), (bots[0], 2)]:
                play = timer.play(bot, with_long_clock(Game((1,), busy=busy)))
                self.assertGreater(play.interference_ns, 0, bot)
                self.assertEqual(play.load_ns > 0, busy > 0)
                # The bot works for 100 ms. A wait outside its turn may count, but not its work.
                elapsed_ns = time.monotonic_ns() - play.ready_ns
                self.assertGreater(elapsed_ns - play.interference_ns - play.load_ns, 80 * MS, bot)

    @unittest.skipUnless(os.path.exists("/proc/self/schedstat"), "the kernel tells no waits")
    def test_they_are_seen_under_the_harsher_judge_against_a_slow_opponent_too(self):
        game = Game((1, 1), SECOND, pace_ms=500, busy=1, is_harsher=True)
        with self.timer("./bot when-won-work") as timer, another_program():
            play = timer.play("./bot when-won-work", with_long_clock(game))
        # It works for 50 ms, beside a busy process and another program with the same rights.
        self.assertGreater(play.interference_ns, 20 * MS)
