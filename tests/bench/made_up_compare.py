"""Runs of compare in which stand-ins play for the bots, so that they take no time."""
import io
import random
import unittest
from contextlib import redirect_stderr
from dataclasses import replace
from itertools import count
from unittest import mock

from made_up import Simulation, play_of
from nimbench.commands import Commands
from nimbench.compare import measure, report
from nimbench.compare.evidence import NEW, OLD, pairs_in
from nimbench.compare.rows import forfeit_row
from nimbench.compare.verdict import verdict_of
from nimbench.play import MS
from nimbench.search.fixed import Plan, default_plan

USUAL_PLAN = default_plan()
# Fewer than the default games, to save time.
PLAN = Plan(USUAL_PLAN.without_slow_opponents().games[:24], 1, keeps_starts=True)
LIMITS = replace(measure.DEFAULT_LIMITS, refining_seconds=600, most_pairs=100, most_searched=10)
QUICK = replace(measure.QUICK_LIMITS, most_pairs=300)
PASSES, FAILS, INCONCLUSIVE = 0, 1, 3
GAME, WORST, FORFEITS = "clock used in a game", "worst game", "forfeits"
NOISE = random.Random()


def bot(game_ms, forfeits=lambda game: False, **fields):
    """Its games have two turns, and vary by a hundredth."""
    def play(game):
        ms = game_ms(game) * NOISE.gauss(1, 0.01)
        waited_ns = min(50 * game.pace_ms, 999) * MS
        if ms >= 1000 or forfeits(game):
            return play_of(ms, game, forfeit="crash")
        return play_of(ms, game, turns_ns=[10_000, round(ms * MS)], positions=[game.start] * 2,
                       opponent_ns=waited_ns, **fields)

    return play


def steady(ms):
    return bot(lambda game: ms)


def once(ms, usual_ms, at):
    plays = count()
    return bot(lambda game: ms if next(plays) == at else usual_ms)


def measured(old, new, plan=PLAN, limits=LIMITS, setup_seconds=0.002):
    with (Simulation(setup_seconds) as simulation, redirect_stderr(io.StringIO()),
          mock.patch.object(measure, "count_instructions", return_value=[[], []])):
        evidence = measure.measure(None, simulation.timer({OLD: old, NEW: new}), plan, limits)
    assert simulation.seconds < limits.seconds + 4
    return evidence


def forfeit_verdict(evidence):
    return forfeit_row(pairs_in(evidence.rounds), evidence.searched).verdict


class Compared:
    def __init__(self, *arguments, **options):
        self.evidence = measured(*arguments, **options)
        names = {OLD: "old", NEW: "new"}
        self.results = report.Results("", names, names, verdict_of(self.evidence), Commands(),
                                      False)
        self.status = self.results.verdict.outcome.exit_status
        self.rows = {row.name: row for row in self.results.verdict.rows}
        self.verdicts = {name: row.verdict for name, row in self.rows.items()}
        self.text = report.as_text(self.results)
        self.words = " ".join(self.text.split())


class CompareTest(unittest.TestCase):
    def setUp(self):
        NOISE.seed(1)
        random.seed(1)  # which decides the order within a pair
