// The ledger, in whole games against a perfect opponent, under a simulated judge.
#include "nim/move_choice.h"
#include "support/driver.h"
#include "support/testing.h"

#define TEN_TENS "10 10 10 10 10 10 10 10 10 10"

// In milliseconds: `usual` for a turn, but `slow` from turn `from` to turn `to`, counted from 1.
typedef struct {
    double usual, slow;
    int from, to, every;
} Charge;

typedef struct {
    const char *sizes;
    bool second;
    Charge mine, theirs;
    bool ignores_clock; // plays the table directly, as a yardstick
    bool clock_in_opp_only;
} Setup;

typedef struct {
    int turns;
    bool ran_out, won;
} Result;

static Session session;

static double charge_for(Charge charge, int turn) {
    bool slow = (turn >= charge.from && turn <= charge.to) ||
                (charge.every > 0 && turn % charge.every == 0);
    return slow ? charge.slow : charge.usual;
}

PRINTF_LIKE(1) static const char *tell(const char *format, ...) {
    static Outcome outcome;
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    drive(&session, text, (size_t)length, SIZE_MAX, &outcome);
    assert_int_equal(outcome.end, SESSION_WANTS_INPUT);
    return outcome.out;
}

static Move ask(const Setup *setup, const double left[2]) {
    const char *reply = setup->clock_in_opp_only ? tell("TURN %d\n", (int)left[0])
                                                 : tell("TURN %d %d\n", (int)left[0], (int)left[1]);
    char *end;
    int heap_number = (int)strtol(reply + strlen("REMOVE "), &end, 10);
    return (Move){heap_number - 1, (int)strtol(end, NULL, 10)};
}

static Result play(Setup setup) {
    Position position = position_of(setup.sizes);
    session_restart(&session);
    tell("%d\n%s\n", position.count, setup.sizes);
    double left[2] = {1000, 1000};
    int turns[2] = {0, 0};
    for (int side = setup.second;; side = !side) {
        bool asks_bot = side == 0 && !setup.ignores_clock;
        Move move = asks_bot ? ask(&setup, left)
                             : move_table_choose(&session.moves, &position, UNLIMITED_TURNS);
        left[side] -= charge_for(side == 0 ? setup.mine : setup.theirs, turns[side] + 1);
        if (left[side] <= 0)
            return (Result){turns[0], .ran_out = side == 0, .won = side == 1};
        turns[side]++;
        assert_true(position_allows(&position, move));
        position_play(&position, move);
        if (position.stones == 0)
            return (Result){turns[0], .won = side == 0};
        if (side == 1 && !setup.ignores_clock)
            tell("OPP\nREMOVE %d %d %d\n", move.heap + 1, move.take, (int)left[1]);
    }
}

static void assert_lasts(Setup setup, int turns) {
    Result result = play(setup);
    assert_in_range(result.turns, turns, 50);
    assert_false(result.ran_out);
}

static void an_affordable_game_is_played_in_full(void **state) {
    assert_lasts((Setup){"50 50", .mine = {5}}, 50);
    assert_lasts((Setup){TEN_TENS, .mine = {19}}, 50);
    assert_lasts((Setup){"24 24", .mine = {40}}, 24);
}

static void six_stalls_in_a_row_change_nothing(void **state) {
    for (int stalls = 1; stalls <= 6; stalls++)
        for (int from = 1; from <= 50; from++) {
            int to = from + stalls - 1;
            assert_lasts((Setup){"50 50", .mine = {0, 60, from, to}}, 50);
            assert_lasts((Setup){"50 50", .mine = {5, 60, from, to}}, 50);
            assert_lasts((Setup){TEN_TENS, .mine = {0, 990.0 / stalls, from, to}}, 50);
        }
}

static void a_slow_judge_gets_a_finished_game(void **state) {
    const char *starts[] = {"50 50", TEN_TENS};
    for (size_t i = 0; i < COUNT(starts); i++) {
        assert_lasts((Setup){starts[i], .mine = {40}}, 24);
        assert_lasts((Setup){starts[i], .mine = {40}, .theirs = {40}}, 24);
        assert_lasts((Setup){starts[i], .mine = {0, 60, 17, 50}}, 32);
        assert_lasts((Setup){starts[i], .mine = {5, 60, 17, 50}}, 31);
        for (int ms = 20; ms <= 60; ms++)
            assert_lasts((Setup){starts[i], .mine = {ms}}, 999 / ms);
    }
}

// Seven turns at 40 ms from 50 50 leave 43 43, and 720 ms, which pay for 17 more.
static const char *eighth_reply_after_the_opponent_takes(int take) {
    session_restart(&session);
    tell("2\n50 50\n");
    for (int turn = 0; turn < 7; turn++)
        assert_string_equal(
            tell("TURN %d 1000\nOPP\nREMOVE 2 %d 1000\n", 1000 - 40 * turn, turn < 6 ? 1 : take),
            "REMOVE 1 1\n");
    return tell("TURN 720 1000\n");
}

static void a_lost_game_is_fitted_after_seven_charges(void **state) {
    assert_string_equal(eighth_reply_after_the_opponent_takes(1), "REMOVE 1 27\n");
}

static void a_won_game_is_never_cut_short(void **state) {
    Result result = play((Setup){"24 25", .mine = {39.9}});
    assert_true(result.won);
    assert_int_equal(result.turns, 25);
    assert_string_equal(eighth_reply_after_the_opponent_takes(3), "REMOVE 1 2\n");
}

static void wins_on_time_as_second_when_charged_the_same(void **state) {
    for (int tenths = 210; tenths <= 1500; tenths++) {
        Charge charge = {tenths / 10.0};
        assert_true(play((Setup){"50 49", true, charge, charge}).won);
        assert_true(play((Setup){"10 10 10 10 10 10 10 10 9 10", true, charge, charge}).won);
    }
    assert_true(play((Setup){"50 49", true, {40}, {40}, .clock_in_opp_only = true}).won);
}

static void wins_on_time_wherever_stretching_would(void **state) {
    const char *starts[][2] = {{"50 50", "50 49"}, {TEN_TENS, "10 10 10 10 10 10 10 10 10 9"}};
    int wins = 0;
    for (size_t i = 0; i < COUNT(starts); i++)
        for (int second = 0; second <= 1; second++)
            for (int mine = 0; mine <= 100; mine++)
                for (int theirs = mine > 3 ? mine - 3 : 0; theirs <= mine + 25; theirs++) {
                    Setup setup = {starts[i][second], second, {mine}, {theirs}};
                    bool bot_won = play(setup).won;
                    setup.ignores_clock = true;
                    assert_int_equal(bot_won, play(setup).won);
                    wins += bot_won;
                }
    assert_true(wins > 5000);
}

enum { READINGS = LEDGER_WINDOW + 1 };

static const int FORTY_A_TURN[READINGS] = {380, 340, 300, 260, 220, 180, 140, 100};
static const int NEVER_CHARGED[READINGS] = {900, 900, 900, 900, 900, 900, 900, 900};

static int affordable_after(const int mine[READINGS], const int theirs[READINGS]) {
    Ledger ledger = {0};
    for (int i = 0; i < READINGS; i++)
        ledger_open_turn(&ledger, mine[i], theirs[i]);
    return ledger_affordable_turns(&ledger);
}

static bool plays_in_full(const int mine[READINGS], const int theirs[READINGS]) {
    return affordable_after(mine, theirs) == UNLIMITED_TURNS;
}

static void a_turn_costs_the_cheapest_of_seven(void **state) {
    const int one_cheap[] = {391, 351, 311, 301, 261, 221, 141, 101};
    const int nothing_over[] = {400, 360, 320, 280, 240, 200, 160, 120};
    assert_int_equal(affordable_after(FORTY_A_TURN, NEVER_CHARGED), 2);
    assert_int_equal(affordable_after(one_cheap, NEVER_CHARGED), 10);
    assert_int_equal(affordable_after(nothing_over, NEVER_CHARGED), 2);
}

static void an_opponent_is_judged_by_its_mean(void **state) {
    const int bursts[] = {800, 800, 800, 800, 500, 500, 500, 200};
    const int steady[] = {270, 260, 250, 240, 230, 220, 210, 200};
    assert_true(plays_in_full(FORTY_A_TURN, bursts));
    assert_false(plays_in_full(FORTY_A_TURN, steady));
    assert_true(play((Setup){TEN_TENS, .mine = {30}, .theirs = {0, 105, .every = 3}}).won);
}

static void unusable_clocks_are_not_evidence(void **state) {
    const int unknown_now[] = {340, 300, 260, 220, 180, 140, 100, NO_NUMBER};
    const int zero_now[] = {340, 300, 260, 220, 180, 140, 100, 0};
    const int rising[] = {20, 40, 60, 80, 100, 120, 140, 160};
    const int gaps[] = {NO_NUMBER, 700, NO_NUMBER, 500, NO_NUMBER, 300, NO_NUMBER, 100};
    const int *unusable[] = {unknown_now, zero_now, rising, gaps};
    for (size_t i = 0; i < COUNT(unusable); i++) {
        assert_true(plays_in_full(unusable[i], NEVER_CHARGED));
        assert_false(plays_in_full(FORTY_A_TURN, unusable[i]));
    }
}

static void the_largest_clocks_do_not_overflow(void **state) {
    Ledger ledger = {0};
    for (int turn = 0; turn < 100; turn++)
        ledger_open_turn(&ledger, FIELD_MAX - turn, turn % 2 == 0 ? FIELD_MAX : 1);
    assert_int_equal(ledger_affordable_turns(&ledger), UNLIMITED_TURNS); // we outlast the opponent
}

static void the_ledger_adds_up(void **state) {
    Ledger ledger = {0};
    const int clocks[] = {1000, 990, 995, 992};
    const int64_t own_ns[] = {100, 700, 200, 300};
    for (size_t i = 0; i < COUNT(clocks); i++) {
        ledger_open_turn(&ledger, clocks[i], 1000);
        ledger_close_turn(&ledger, own_ns[i]);
    }
    assert_int_equal(ledger.turns, 4);
    assert_int_equal(ledger.own_ns, 1300);
    assert_int_equal(ledger.slowest_ns, 700);
    assert_int_equal(ledger.mine.charged_ms, 13);
}

int main(void) {
    session_init(&session);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_affordable_game_is_played_in_full),
        cmocka_unit_test(six_stalls_in_a_row_change_nothing),
        cmocka_unit_test(a_slow_judge_gets_a_finished_game),
        cmocka_unit_test(a_lost_game_is_fitted_after_seven_charges),
        cmocka_unit_test(a_won_game_is_never_cut_short),
        cmocka_unit_test(wins_on_time_as_second_when_charged_the_same),
        cmocka_unit_test(wins_on_time_wherever_stretching_would),
        cmocka_unit_test(a_turn_costs_the_cheapest_of_seven),
        cmocka_unit_test(an_opponent_is_judged_by_its_mean),
        cmocka_unit_test(unusable_clocks_are_not_evidence),
        cmocka_unit_test(the_largest_clocks_do_not_overflow),
        cmocka_unit_test(the_ledger_adds_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
