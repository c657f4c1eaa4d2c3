// The ledger, in whole games against a perfect opponent, under a simulated judge.
#include "support/feed.h"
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
    feed(&session, text, (size_t)length, SIZE_MAX, &outcome);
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
        Move move = asks_bot ? ask(&setup, left) : move_table_best(&session.moves, &position);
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

static void three_stalls_in_a_row_change_nothing(void **state) {
    for (int stalls = 1; stalls <= 3; stalls++)
        for (int from = 1; from <= 50; from++) {
            int to = from + stalls - 1;
            assert_lasts((Setup){"50 50", .mine = {0, 60, from, to}}, 50);
            assert_lasts((Setup){"50 50", .mine = {5, 60, from, to}}, 50);
            assert_lasts((Setup){TEN_TENS, .mine = {0, 300, from, to}}, 50);
        }
}

static void a_slow_judge_gets_a_finished_game(void **state) {
    const char *starts[] = {"50 50", TEN_TENS};
    for (size_t i = 0; i < COUNT(starts); i++) {
        assert_lasts((Setup){starts[i], .mine = {40}}, 15);
        assert_lasts((Setup){starts[i], .mine = {40}, .theirs = {40}}, 15);
        assert_lasts((Setup){starts[i], .mine = {0, 60, 17, 50}}, 22);
        assert_lasts((Setup){starts[i], .mine = {5, 60, 17, 50}}, 22);
        for (int tenths = 200; tenths <= 1000; tenths += 7)
            assert_lasts((Setup){starts[i], .mine = {tenths / 10.0}}, 7);
    }
}

static void a_spare_turn_absorbs_a_late_stall(void **state) {
    for (int turn = 1; turn <= 25; turn++)
        assert_lasts((Setup){"50 50", .mine = {40, 79, turn, turn}}, 22);
}

static void a_won_game_is_never_hurried(void **state) {
    Result result = play((Setup){"24 25", .mine = {39.9}});
    assert_true(result.won);
    assert_int_equal(result.turns, 25);

    // The opponent slips just when a lost game would have to be swept up.
    session_restart(&session);
    tell("2\n50 50\n");
    for (int left = 260; left > 100; left -= 40)
        tell("TURN %d 1000\nOPP\nREMOVE 2 %d 1000\n", left, left > 140 ? 1 : 3);
    assert_string_equal(tell("TURN 100 1000\n"), "REMOVE 1 2\n");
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

// With two and a half turns of 40 ms left for the bot, after these readings of the other clock.
static bool hurries_against(const int *clocks, size_t count) {
    Ledger ledger = {0};
    for (size_t i = 0; i < count; i++)
        ledger_open_turn(&ledger, 100 + 40 * (int)(count - 1 - i), clocks[i]);
    Position position = position_of("50 50");
    return ledger_says_hurry(&ledger, &position);
}

static void an_opponent_that_thinks_in_bursts_is_outlasted(void **state) {
    const int bursts[] = {800, 800, 800, 500, 500, 500, 200};
    const int steady[] = {260, 250, 240, 230, 220, 210, 200};
    assert_false(hurries_against(bursts, COUNT(bursts)));
    assert_true(hurries_against(steady, COUNT(steady)));
    assert_true(play((Setup){TEN_TENS, .mine = {30}, .theirs = {0, 105, .every = 3}}).won);
}

static void an_opponent_that_slows_down_is_outlasted(void **state) {
    const int clocks[] = {600, 600, 600, 600, 600, 600, 600, 500, 400, 300, 200};
    assert_false(hurries_against(clocks, COUNT(clocks)));
    assert_true(play((Setup){TEN_TENS, .mine = {30}, .theirs = {0, 70, 17, 50}}).won);
}

static bool hurries_after(const int *clocks, size_t count, int64_t own_ns) {
    Ledger ledger = {0};
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            ledger_close_turn(&ledger, own_ns);
        ledger_open_turn(&ledger, clocks[i], 1000);
    }
    Position position = position_of("50 50");
    return ledger_says_hurry(&ledger, &position);
}

static void own_time_counts_as_the_judges_does(void **state) {
    const int clocks[] = {340, 300, 260, 220, 180, 140, 100};
    assert_true(hurries_after(clocks, COUNT(clocks), 0));
    assert_true(hurries_after(clocks, COUNT(clocks), 40000000));
}

// The two medians add up to 39.6 ms here, and three turns of 39 would seem to fit in 120.
static void a_turns_cost_is_rounded_not_cut(void **state) {
    const int clocks[] = {397, 357, 317, 277, 237, 198, 159, 120};
    Ledger ledger = {0};
    for (size_t i = 0; i < COUNT(clocks); i++) {
        ledger_open_turn(&ledger, clocks[i], 1000);
        ledger_close_turn(&ledger, i < 3 ? 400000 : 0);
    }
    Position position = position_of("50 50");
    assert_true(ledger_says_hurry(&ledger, &position));
}

static void unusable_clocks_are_not_evidence(void **state) {
    const int unknown_now[] = {300, 260, 220, 180, 140, 100, 0};
    const int rising[] = {20, 40, 60, 80, 100, 120};
    const int gaps[] = {900, -1, 700, -1, 500, -1, 300, -1, 100};
    assert_false(hurries_after(unknown_now, COUNT(unknown_now), 0));
    assert_false(hurries_after(rising, COUNT(rising), 0));
    assert_false(hurries_after(gaps, COUNT(gaps), 0));
}

static void the_ledger_adds_up(void **state) {
    Ledger ledger = {0};
    const int clocks[] = {1000, 990, 995, 992};
    const int64_t own_ns[] = {100, 700, 200, 300};
    for (size_t i = 0; i < COUNT(clocks); i++) {
        ledger_open_turn(&ledger, clocks[i], 1000);
        ledger_close_turn(&ledger, own_ns[i]);
    }
    assert_int_equal(ledger.own.count, 4);
    assert_int_equal(ledger.own.total_ns, 1300);
    assert_int_equal(ledger.own.worst_ns, 700);
    assert_int_equal(ledger.charged_ms, 13);
    assert_int_equal(ledger.overhead.total_ns, 13000000 - 100 - 200);
}

int main(void) {
    session_init(&session);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_affordable_game_is_played_in_full),
        cmocka_unit_test(three_stalls_in_a_row_change_nothing),
        cmocka_unit_test(a_slow_judge_gets_a_finished_game),
        cmocka_unit_test(a_spare_turn_absorbs_a_late_stall),
        cmocka_unit_test(a_won_game_is_never_hurried),
        cmocka_unit_test(wins_on_time_as_second_when_charged_the_same),
        cmocka_unit_test(wins_on_time_wherever_stretching_would),
        cmocka_unit_test(an_opponent_that_thinks_in_bursts_is_outlasted),
        cmocka_unit_test(an_opponent_that_slows_down_is_outlasted),
        cmocka_unit_test(own_time_counts_as_the_judges_does),
        cmocka_unit_test(a_turns_cost_is_rounded_not_cut),
        cmocka_unit_test(unusable_clocks_are_not_evidence),
        cmocka_unit_test(the_ledger_adds_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
