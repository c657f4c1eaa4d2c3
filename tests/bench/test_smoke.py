"""The benchmarks of the checkout build and run. No time is judged here."""
import json
from functools import reduce

from testing import BUILD, CommandTest, named

OLD_HYPERFINE = "PATH=$PWD/tests/bench/old_hyperfine:$PATH"
TOOLS = f"--build {BUILD}"
TARGETS = {"most clock in any game", "turn p50, to the floor", "turn p99, to the floor",
           "first turn p50, to the floor", "median turn ÷ floor, idling judge",
           "median first turn ÷ floor, idling judge", "spawn to OK, to the floor compiled alike",
           "spawn to OK, fastest static build to no libc", "whole turn, speed to the iostream peer",
           "choosing a move, speed to the textbook loop"}


class Benchmarks(CommandTest):
    def test_every_stage_runs_and_the_results_keep_their_names(self):
        report = self.report(
            f"cp bench/peers/textbook.py $T/ && B=$(realpath {BUILD}) && S=$PWD/scripts && "
            'cd $T && BOTS=textbook.py "$S/bench" --smoke --json --build "$B"')
        for path in ["in_process/whole_turn", "turns_played/one CPU/textbook.py",
                     "turns/one CPU/p99.9/C++", "turns/one CPU/most clock/nimbot",
                     "spawn_to_ok/CPython", "whole_run/floor, no libc", "games_a_second/bare loop",
                     "under_load/8 busy/textbook.py/games", "worst/nimbot/game_ns",
                     "worst/textbook.py/peak_kib"]:
            self.assertGreater(reduce(dict.__getitem__, path.split("/"), report), 0, path)
        self.assertIn("g++", report["machine"])
        self.assertEqual((report["contenders"][1], len(report["instructions"])), ("nimbot", 1))
        self.assertLessEqual(TARGETS, {target["name"] for target in report["targets"]})
        leaks = named(report["targets"], "leaked")
        self.assertEqual((leaks["measured"], leaks["met"]), (0, True))
        self.assert_error(f"BOTS=absent.cpp scripts/bench --smoke {TOOLS}", "no such file")

    def test_the_solvers_agree_with_their_baselines(self):
        self.assertIn("speed over scanf", self.shell(f"scripts/bench-solve --smoke {TOOLS}").stdout)

    def test_a_hyperfine_that_needs_a_shell_will_do(self):
        done = self.shell(f"{OLD_HYPERFINE} scripts/bench --smoke {TOOLS}")
        self.assertIn("no -N", done.stderr)
        self.assertIn("games a second", done.stdout)
        self.assertNotRegex(done.stderr, "no whole run|no speed")
        self.shell(f"{OLD_HYPERFINE} scripts/bench-solve --smoke {TOOLS}")

    def test_a_silent_bot_fails_the_profile_and_spares_the_rest(self):
        done = self.shell("scripts/profile-startup --quick bench/peers/textbook.py "
                          f"bench/peers/textbook.cpp true {TOOLS}", 1)
        self.assertIn("| bench/peers/textbook.py ", done.stdout)
        self.assertIn("libstdc++", done.stdout)
        self.assertIn("true never said OK", done.stderr)

    def test_the_bot_is_compared_with_a_revision(self):
        # A tarball has no history, so this makes its own.
        self.shell("mkdir $T/copy && cp -r Makefile src bench scripts tests $T/copy && "
                   "cd $T/copy && git init -q && git add . && "
                   "git -c user.name=test -c user.email=test@invalid commit -qm test")
        command = (f"B=$(realpath {BUILD}); cd $T/copy/bench && "
                   'python3 -m nimbench.suite.revision --quick --json --build "$B"')
        done = self.shell(command, None, REF="HEAD")
        rows = json.loads(done.stdout)["measures"]
        self.assertEqual(done.returncode, int(any(row["verdict"] == "slower" for row in rows)))
        self.assertEqual(named(rows, "instructions")["verdict"], "the same")
        self.assertGreater(named(rows, "in process: whole_turn")["old"], 0)
        self.assertIn("HEAD~1", self.shell(command, 2, REF="HEAD~1").stderr)
