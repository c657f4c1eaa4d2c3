"""The benchmarks of the checkout build and run. No time is judged here."""
import json
from functools import reduce

from testing import BUILD, CommandTest, named

TOOLS = f"--build {BUILD}"


class Benchmarks(CommandTest):
    def test_every_stage_runs(self):
        report = self.report(
            f"cp bench/peers/textbook.py $T/ && B=$(realpath {BUILD}) && S=$PWD/scripts && "
            'cd $T && BOTS=textbook.py "$S/bench" --smoke --json --build "$B"')
        for path in ["in_process/whole_turn", "turns/one CPU/textbook.py/turns",
                     "turns/one CPU/C++/ns/p99.9", "turns/idling judge/CPython/ns/most clock",
                     "spawn_to_ok/floor, no libc", "games_a_second/bare loop",
                     "under_load/8 busy/textbook.py/games", "worst/nimbot/game_ns",
                     "worst/textbook.py/peak_kib"]:
            self.assertGreater(reduce(dict.__getitem__, path.split("/"), report), 0, path)
        self.assertEqual(list(report["worst"]), ["textbook.py", "nimbot"])
        self.assertIn("g++", report["stamp"]["compiler"])
        self.assertIn(report["stamp"]["version"], self.shell(f"{BUILD}/nimbot --version").stdout)
        self.assertEqual(len(report["instructions"]), 1)
        ratios = [target["measured"]["value"] for target in report["targets"]
                  if "floor" in target["name"] or "speed" in target["name"]]
        self.assertEqual((len(ratios), min(ratios) > 0), (8, True))
        self.assert_error(f"BOTS=absent.cpp scripts/bench --smoke {TOOLS}", "no such file")

    def test_the_solvers_agree_with_their_baselines(self):
        self.assertIn("speed over scanf", self.shell(f"scripts/bench-solve --smoke {TOOLS}").stdout)

    def test_a_silent_bot_fails_the_profile_and_spares_the_rest(self):
        done = self.shell("scripts/profile-startup --quick bench/peers/textbook.py "
                          "bench/peers/textbook.cpp true", 1)
        self.assertIn("| bench/peers/textbook.py ", done.stdout)
        self.assertIn("libstdc++", done.stdout)
        self.assertIn("true never said OK", done.stderr)
        self.assertIn("| nimbot-static ", self.shell("scripts/profile-startup --quick").stdout)

    def test_the_bot_is_compared_with_a_revision(self):
        # A tarball has no history, so this makes its own.
        self.shell("mkdir $T/copy && cp -r Makefile src bench scripts tests $T/copy && "
                   "cd $T/copy && git init -q && git add . && "
                   "git -c user.name=test -c user.email=test@invalid commit -qm test")
        command = (f"B=$(realpath {BUILD}); cd $T/copy/bench && "
                   'python3 -m nimbench.suite.revision --quick --json --build "$B"')
        done = self.shell(command, None, REF="HEAD")
        rows = json.loads(done.stdout)["measures"]
        self.assertEqual(done.returncode == 0, json.loads(done.stdout)["passes"])
        self.assertEqual(named(rows, "instructions")["verdict"], "the same")
        self.assertGreater(named(rows, "in process: whole_turn")["old"], 0)
        self.assertIn("HEAD~1", self.shell(command, 2, REF="HEAD~1").stderr)
