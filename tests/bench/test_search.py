"""The choice of games, with a stand-in for the timer."""
import math
import random
import unittest
from itertools import islice

from made_up import play_of, stand_in
from nimbench.play import OPPONENTS, SEATS, SLOPPY, TAKE_ONE, Game, nim_sum
from nimbench.search.climb import search
from nimbench.search.fixed import plan_for, default_plan
from nimbench.search.vary import random_start, varied


def for_a_minute(player, plan):
    plays, seconds = [], 0
    for play in search(player, plan):
        plays.append(play)
        seconds += (play.clock_ns + play.opponent_ns) / 1e9 + 0.005
        if seconds > 60:
            break
    return plays


def is_legal(start):
    return 1 <= len(start) <= 10 and min(start) >= 1 and sum(start) <= 100


class FirstGames(unittest.TestCase):
    def test_they_have_every_kind_of_start_whatever_the_seed(self):
        wanted = {(count, lost) for count in range(1, 11) for lost in (False, True)} - {(1, True)}
        for seed in range(5):
            games = default_plan(seed).games
            full = [game.start for game in games if sum(game.start) >= 96]
            self.assertEqual({(len(heaps), nim_sum(heaps) == 0) for heaps in full}, wanted)
            self.assertTrue(all(is_legal(game.start) for game in games))

    def test_the_odd_starts_and_every_opponent_come_first(self):
        games = default_plan().games
        self.assertEqual({game.start for game in games[:3]}, {(100,), (1,), (1,) * 10})
        self.assertEqual({game.opponent for game in games[:8]}, set(OPPONENTS))
        self.assertEqual({game.pace_ms for game in games[:8]}, {0, 20, 999})

    def test_the_seed_decides_them(self):
        self.assertEqual(default_plan(7), default_plan(7))
        self.assertNotEqual(default_plan(7).games, default_plan(8).games)


class Variations(unittest.TestCase):
    def test_each_is_legal_and_they_reach_every_size(self):
        rng, game, games = random.Random(1), Game((1,)), []
        for _ in range(3000):
            games.append(game := varied(play_of(1, game), rng, keep_start=False))
        self.assertTrue(all(is_legal(game.start) for game in games))
        self.assertEqual({len(game.start) for game in games}, set(range(1, 11)))
        self.assertEqual({game.seed for game in games if game.opponent != SLOPPY}, {1})

    def test_random_starts_have_every_shape(self):
        rng = random.Random(1)
        starts = [random_start(rng) for _ in range(3000)]
        self.assertTrue(all(map(is_legal, starts)))
        for count in range(2, 11):
            shapes = {(sum(start) > 70, max(start) > 0.8 * sum(start))
                      for start in starts if len(start) == count}
            self.assertEqual(len(shapes), 4, count)

    def test_some_begin_at_the_slowest_turn(self):
        play = play_of(0, Game((9, 9, 9)), turns_ns=[1, 5, 2],
                       positions=[(9, 9, 9), (7, 0, 4), (1, 0, 1)])
        rng = random.Random(1)
        starts = [varied(play, rng, keep_start=False).start for _ in range(100)]
        self.assertGreater(starts.count((7, 4)), 5)


class Search(unittest.TestCase):
    def assert_finds_a_time_out(self, player):
        """Which the fixed games alone do not come near."""
        for seed in 1, 2, 3:
            plan = default_plan(seed)
            *earlier, last = for_a_minute(player, plan)
            self.assertLess(max(play.clock_ns for play in earlier[:len(plan.games)]), 500e6)
            self.assertTrue(last.timed_out, f"seed {seed}")
            self.assertFalse(any(play.forfeit for play in earlier))

    def test_it_climbs_to_many_small_heaps(self):
        self.assert_finds_a_time_out(stand_in(
            lambda heaps, *_: math.prod(size + 1 for size in heaps) / 1500 * (max(heaps) <= 3)))

    def test_it_finds_the_opponent_that_keeps_a_game_going(self):
        self.assert_finds_a_time_out(stand_in(
            lambda heaps, *_: 25 * (len(heaps) == 7),
            plays_like=TAKE_ONE))

    def test_it_meets_an_opponent_that_errs(self):
        player = stand_in(lambda heaps, taken, *_: 300 * (nim_sum(heaps) != 0 and taken > 1))
        last = for_a_minute(player, default_plan())[-1]
        self.assertEqual((last.timed_out, last.game.opponent), (True, SLOPPY))

    def test_it_varies_the_costliest_games_far_more_than_the_rest(self):
        plays = list(islice(search(lambda game: play_of(sum(game.start) * (len(game.start) == 7),
                                                        game), default_plan()), 400))
        sevens = [play for play in plays[100:] if len(play.game.start) == 7]
        self.assertGreater(len(sevens), 60)

    def test_a_forfeit_in_the_fixed_games_ends_it(self):
        plays = list(search(lambda game: play_of(1, game, forfeit="crash"), default_plan()))
        self.assertEqual([play.game.start for play in plays], [(100,)])

    def test_it_goes_on_when_nothing_gains_and_plays_no_game_twice(self):
        plan = default_plan()
        games = [play.game for play in islice(search(lambda game: play_of(1, game), plan), 2000)]
        self.assertEqual(games[:len(plan.games)], plan.games)
        self.assertEqual(len(set(games)), 2000)

    def test_it_finds_a_lone_shape_with_no_slope_to_climb(self):
        self.assert_finds_a_time_out(
            lambda game: play_of(1100 * (len(game.start) == 5 and max(game.start) >= 85), game))

    def test_it_varies_the_opponents_pace_without_spending_its_time_on_waits(self):
        plays = for_a_minute(lambda game: play_of(
            20, game, opponent_ns=min(20 * game.pace_ms, 999) * 10**6), default_plan())
        self.assertGreater(len({play.game.pace_ms for play in plays}), 5)
        self.assertLess(sum(play.opponent_ns for play in plays), 12e9)

    def test_the_users_starts_stay_and_the_rest_varies(self):
        plays = search(lambda game: play_of(1, game), plan_for([(3, 4)], 1))
        games = [play.game for play in islice(plays, 300)]
        self.assertEqual({game.start for game in games}, {(3, 4)})
        self.assertEqual({(game.seat, game.opponent) for game in games},
                         {(seat, opponent) for seat in SEATS for opponent in OPPONENTS})
