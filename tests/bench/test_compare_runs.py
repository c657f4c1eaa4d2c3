"""compare's wiring, and its counts of instructions, with real bots."""
import io
import json
from contextlib import redirect_stderr

from nimbench.compare.rows import SAME, SLOWER, UNCLEAR, instruction_row
from nimbench.outside.callgrind import count_instructions
from nimbench.outside.clock import NEVER
from nimbench.play import Game
from real import BotTest
from testing import BUILD, FAULTY, NIMBENCH, PYTHON_ALONE, named

COMPARE = f"{PYTHON_ALONE} {NIMBENCH} compare --quick --seconds 0"


class Commands(BotTest):
    def test_a_new_forfeit_is_slower_with_its_game(self):
        done = self.shell(f"{COMPARE} --heaps '2 2' $T/bot '{FAULTY} abort'", 1)
        self.assertIn("NEW forfeited a game from 2 2, moving", done.stdout)
        self.assertIn("nimarena match --heaps '2 2'", done.stdout)

    def test_a_run_that_is_cut_short_gives_the_command_that_decides_it(self):
        done = self.shell(f"{COMPARE} --heaps 1 --seed 5 $T/bot $T/bot", 3)
        self.assertTrue(done.stdout.endswith(f"\n  {BUILD}/nimbench compare --heaps 1 --seed 5 "
                                             f"{self.scratch}/bot {self.scratch}/bot\n"))

    def test_only_an_old_bot_that_cannot_run_is_an_error(self):
        self.assert_error(f"{COMPARE} --heaps 1 /bin/true $T/bot", "OLD never said OK")
        done = self.shell(f"{COMPARE} --heaps 1 --json $T/bot /bin/true", 1)
        self.assertEqual(named(json.loads(done.stdout)["measures"], "forfeits")["verdict"], SLOWER)


class Instructions(BotTest):
    def counts(self, *bots):
        with self.timer(*bots, VALGRIND_OPTS="--leak-check=full") as timer:
            return count_instructions(self.dirs, timer, Game((9, 9)), 2, NEVER)

    def test_more_are_slower_whatever_the_users_settings(self):
        old, new = self.counts("./bot", "./bot every-turn")
        self.assertEqual(instruction_row(old * 2, new * 2).verdict, SLOWER)
        self.assertEqual(instruction_row(old[:1], old[1:]).verdict, SAME)

    def test_counts_that_differ_are_taken_again_with_another_seed_for_hashes(self):
        old, new = self.counts("./bot", "./bot hash-seed")
        self.assertEqual([instruction_row(old[:1], [count]).verdict for count in new],
                         [UNCLEAR, SAME])

    def test_without_valgrind_there_is_a_note(self):
        with redirect_stderr(io.StringIO()) as notes, self.timer("./bot", PATH="") as timer:
            self.assertEqual(count_instructions(self.dirs, timer, Game((9, 9)), 2, NEVER), [[]])
        self.assertIn("valgrind is not installed", notes.getvalue())

    def test_a_child_does_not_pass_on_the_count_before_ok(self):
        with redirect_stderr(io.StringIO()) as notes:
            self.assertEqual(self.counts("./bot fork", "./bot fork-after-work"), [[], []])
        self.assertIn("starts processes in its turns", notes.getvalue())
