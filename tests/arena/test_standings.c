// The statistics of a tournament, on simulated results.
#include "arena/report/standings.h"
#include "common/rng.h"
#include "support/testing.h"

#include <math.h>

// Bots of these true ratings play so many rounds. With `luck`, that share of starts is won by the
// first seat whoever plays, as most real starts are.
static Standings simulate(const double *elos, int candidates, int field, int rounds, double luck,
                          Rng *rng) {
    Plan plan = {.is_tournament = true, .bot_count = candidates + field, .candidates = candidates};
    for (int bot = 0; bot < plan.bot_count; bot++)
        plan.names[bot] = "bot";
    g_autoptr(Stats) stats = stats_new(&plan);
    static Game game;
    int pairings = plan_pairings(&plan);
    bool decided = false;
    for (game.number = 1; game.number <= rounds * pairings; game.number++) {
        if ((game.number - 1) % (SEATS * pairings) == 0)
            decided = rng_fraction(rng) < luck;
        double lead = elos[plan_bot_in_seat(&plan, game.number, SEAT_FIRST)] -
                      elos[plan_bot_in_seat(&plan, game.number, SEAT_SECOND)];
        game.winner = decided || rng_fraction(rng) < 1 / (1 + pow(10, -lead / 400)) ? SEAT_FIRST
                                                                                    : SEAT_SECOND;
        stats_add(stats, &game);
    }
    return standings_of(stats);
}

static int false_alarms(int candidates, int rounds, double luck, int trials) {
    const double elos[MAX_BOTS] = {0};
    Rng rng = {1};
    int alarms = 0;
    for (int trial = 0; trial < trials; trial++) {
        Standings standings = simulate(elos, candidates, 1, rounds, luck, &rng);
        bool alarm = false;
        for (int rank = 0; rank < candidates; rank++)
            alarm |= standings.rows[rank].behind_leader;
        alarms += alarm;
    }
    return alarms;
}

// 5% of 300 is 15, and chance adds up to 7.
static void equal_bots_are_rarely_called_different(void **state) {
    assert_in_range(false_alarms(2, 100, 0, 300), 3, 22);
    assert_in_range(false_alarms(2, 40, 0.5, 300), 1, 22);
    assert_in_range(false_alarms(4, 60, 0.5, 300), 1, 22);
}

static void five_starts_won_twice_are_not_enough_but_six_are(void **state) {
    const double elos[] = {9000, 0};
    Standings five = simulate(elos, 2, 0, 10, 0, &(Rng){1});
    assert_true(five.too_few_starts && !five.rows[1].behind_leader);
    Standings six = simulate(elos, 2, 0, 12, 0, &(Rng){1});
    assert_true(!six.too_few_starts && six.rows[1].behind_leader);
    assert_true(sign_test((int[]){2, 2, 0, 2, 2, 2}, 6) == 0.0625);
}

// How many ways to sign the sizes give a total of at least this.
static int ways_to_reach(const int *sizes, int count, int total) {
    if (count == 0)
        return total <= 0;
    return ways_to_reach(sizes + 1, count - 1, total - *sizes) +
           ways_to_reach(sizes + 1, count - 1, total + *sizes);
}

static void the_test_agrees_with_counting_every_sign(void **state) {
    Rng rng = {3};
    for (int trial = 0; trial < 500; trial++) {
        int leads[12], count = rng_between(&rng, 1, 12), total = 0;
        for (int i = 0; i < count; i++) {
            leads[i] = rng_between(&rng, -3, 6);
            total += leads[i];
        }
        double expected = total > 0 ? 2.0 * ways_to_reach(leads, count, total) / (1 << count) : 1;
        assert_true(sign_test(leads, (size_t)count) == expected);
    }
}

// The chance that equal bots are called different, if one of them wins each start by two games.
static double false_alarm_rate(int starts) {
    int leads[starts];
    double rate = 0;
    for (int lost = MAX(0, starts / 2 - 3 * (int)sqrt(starts)); lost < starts; lost++) {
        for (int i = 0; i < starts; i++)
            leads[i] = i < lost ? -2 : 2;
        if (sign_test(leads, (size_t)starts) >= 0.05)
            break;
        rate += 2 * exp(lgamma(starts + 1) - lgamma(lost + 1) - lgamma(starts - lost + 1) -
                        starts * log(2));
    }
    return rate;
}

static void the_test_keeps_its_five_percent_at_any_size(void **state) {
    for (int starts = 1; starts <= 100; starts++)
        assert_true(false_alarm_rate(starts) < 0.05);
    for (int starts = 2000; starts < 20000; starts += starts / 7) {
        double rate = false_alarm_rate(starts);
        assert_true(rate > 0.04 && rate < 0.05);
    }
}

static void elo_recovers_the_true_ratings(void **state) {
    const double elos[] = {0, 200, 100, -300};
    Standings standings = simulate(elos, 3, 1, 4000, 0, &(Rng){1});
    const Standing *rows = standings.rows;
    assert_int_equal(rows[0].bot, 1);
    for (int rank = 1; rank < 4; rank++) {
        double gap = rows[0].elo - rows[rank].elo, true_gap = elos[1] - elos[rows[rank].bot];
        assert_true(fabs(gap - true_gap) < 15);
        assert_int_equal(rows[rank].behind_leader, rank < 3);
    }
}

static void the_score_interval_covers_the_truth(void **state) {
    const double elos[] = {100, 0};
    double truth = 0.7 * 0.5 + 0.3 / (1 + pow(10, -0.25));
    Rng rng = {2};
    int covered = 0;
    for (int trial = 0; trial < 200; trial++) {
        Standings standings = simulate(elos, 2, 0, 200, 0.7, &rng);
        int rank = standings.rows[0].bot == 0 ? 0 : 1;
        Interval interval = standings.rows[rank].score_interval;
        covered += interval.low <= truth && truth <= interval.high;
        // Resampling single games would give a width of 0.14.
        assert_true(interval.high - interval.low < 0.11);
    }
    assert_in_range(covered, 182, 199);
}

static void a_perfect_score_is_finite_and_still_uncertain(void **state) {
    const double elos[] = {9000, 0, -9000};
    Standing best = simulate(elos, 2, 1, 20, 0, &(Rng){1}).rows[0];
    assert_true(best.score == 1 && best.score_interval.low < 1);
    assert_in_range(best.elo, 400, 1500);
    assert_true(best.elo_interval.low < best.elo && isfinite(best.elo_interval.high));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_bots_are_rarely_called_different),
        cmocka_unit_test(five_starts_won_twice_are_not_enough_but_six_are),
        cmocka_unit_test(the_test_agrees_with_counting_every_sign),
        cmocka_unit_test(the_test_keeps_its_five_percent_at_any_size),
        cmocka_unit_test(elo_recovers_the_true_ratings),
        cmocka_unit_test(the_score_interval_covers_the_truth),
        cmocka_unit_test(a_perfect_score_is_finite_and_still_uncertain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
