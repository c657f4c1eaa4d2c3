// Every dialect and every refusal: in process at many splits, then on both real programs.
#include "common/rng.h"
#include "support/driver.h"
#include "support/testing.h"

#define START "2\n2 1\nREADY FIRST\n"
#define GAME  START "TURN 1000 1000\nOPP\nREMOVE 2 1 998\nTURN 999 998\n"
#define MOVED "OK\nREMOVE 1 1\n"
#define WON   MOVED "REMOVE 1 1\n"

static const char *const PROGRAMS[] = {BUILD "/nimbot", BUILD "/submit/nim/main"};
static Outcome whole, split;

// `said` is part of the first line on stderr, and `lines` the number of lines there.
static void expect(const char *input, const char *out, int status, const char *said, int lines) {
    drive_game(input, strlen(input), SIZE_MAX, &whole);
    assert_string_equal(whole.out, out);
    assert_int_equal(whole.end, status == 0 ? SESSION_FINISHED : SESSION_REFUSED);
    for (size_t chunk = 1; chunk <= 9; chunk++) {
        drive_game(input, strlen(input), chunk, &split);
        assert_true(outcomes_agree(&whole, &split));
    }
    scratch_text("input", input);
    for (size_t i = 0; i < COUNT(PROGRAMS); i++) {
        const Run *result = run("%s < $T/input", PROGRAMS[i]);
        assert_status(result, status);
        assert_string_equal(result->out, out);
        assert_contains(result->err, said);
        assert_int_equal(count_of(result->err, "\n"), lines);
    }
}

static void plays(const char *input, const char *out) {
    expect(input, out, 0, "nimbot: turns ", 1);
}

static void refuses(const char *input, const char *out, const char *cause) {
    expect(input, out, 2, cause, 1);
}

static void the_sample_game(void **state) {
    expect(GAME "FINISH\n", WON, 0, "nimbot: turns 2, own time ", 1);
    expect(GAME "FINISH\n", WON, 0, " ms, charged 1 ms, slowest turn ", 1);
    plays("2\n2 2\nREADY SECOND\nOPP\nREMOVE 1 2 999\nTURN 1000 999\n", "OK\nREMOVE 2 2\n");
}

static void heaps_before_or_after_ready(void **state) {
    plays("READY FIRST\n", "OK\n");
    plays("READY FIRST\n2\n2 1\nTURN 1000 1000\n", MOVED);
    plays("2\nREADY FIRST\n2 1\nTURN 1000 1000\n", MOVED);
}

static void the_last_move_told_or_not(void **state) {
    plays("2\n1 1\nREADY FIRST\nTURN 1000 1000\nOPP\nREMOVE 2 1 9\nFINISH\n", MOVED);
    plays("2\n1 1\nREADY FIRST\nTURN 1000 1000\nFINISH\n", MOVED);
}

static void any_ending(void **state) {
    plays(GAME "FINISH WIN 1 0\n", WON);
    plays(START "FINISH\nTURN 1000 1000\n", "OK\n");
    plays("2\nFINISH\n", "");
    plays(GAME, WON);
    plays("", "");
}

static void passes(void **state) {
    plays(START "OPP\nPASS 990\nTURN 1000 990\n", MOVED);
    plays(GAME "TURN 998 998\n", WON "PASS\n");
}

static void any_clocks(void **state) {
    const char *clocks[] = {"",    "5",     "9 9 9 9 9 9 9 9 9 9 9 9 9", "soon later", "1.5 2.5",
                            "0 0", "-5 -5", "99999999999999999999 7",    "5000 5000"};
    for (size_t i = 0; i < COUNT(clocks); i++) {
        char input[256];
        snprintf(input, sizeof input,
                 "2\n3 3\nREADY FIRST\nTURN 1000 1000\nOPP %.4s\nREMOVE 2 1 %s\nTURN %s\n",
                 clocks[i], clocks[i], clocks[i]);
        plays(input, WON);
    }
}

static void any_line_ends_spacing_and_case(void **state) {
    plays("2\r\n2 1\r\nREADY FIRST\r\nTURN 1000 1000\r\n", MOVED);
    plays("2\r2 1\rREADY FIRST\rTURN 1000 1000\r", MOVED);
    plays("\n 2 \n\n\t2\t 1\t\n \nREADY\tFIRST\n\n  TURN  1000  1000 \n", MOVED);
    plays("\xEF\xBB\xBF" GAME, WON);
    plays("2\n2 1\nready first\nTurn 9 9\nopp\n\nremove 2 1 9\ntURN 9 9\nfinish\nTURN\n", WON);
    plays(START "TURN 1000 1000", MOVED);
    plays(START "TURN 1000 1000\nOPP REMOVE 2 1 998\nTURN 999 998\n", WON);
}

static void unknown_commands_are_skipped_with_a_note(void **state) {
    expect(START "HELLO 1\nTURN 9 9\n", MOVED, 0, "nimbot: line 4: skipped an unknown command", 2);
    expect("INIT\n" START "TURNS 9\nOPPS\n7 7\nTURN 9 9\n", MOVED, 0, "line 1: skipped", 5);
    expect(START "OPP TAKE 1 2\nOPP 1 2 998\nTURN 9 9\n", MOVED, 0, "line 5: skipped", 3);
}

static void heaps_outside_the_limits(void **state) {
    refuses("0\n\nREADY FIRST\n", "", "nimbot: line 1: the number of heaps");
    refuses("11\n1 1 1 1 1 1 1 1 1 1 1\n", "", "line 1: the number of heaps");
    refuses("-2\n", "", "line 1: the number of heaps");
    refuses("2\n0 1\nREADY FIRST\n", "", "line 2: a heap must be");
    refuses("1\n101\n", "", "line 2: a heap must be");
    refuses("2\n50 51\n", "", "line 2: more than 100 stones");
    plays("10\n1 1 1 1 1 1 1 1 1 91\nTURN\n", "REMOVE 10 90\n");
    plays("1\n100\nTURN\n", "REMOVE 1 100\n");
}

static void a_count_that_does_not_match(void **state) {
    refuses("3\n1 2\nREADY FIRST\n", "", "line 2: the heaps do not match");
    refuses("1\n1 2\n", "", "line 2: the heaps do not match");
    refuses("10\n1 1 1 1 1 1 1 1 1 1 1 1\n", "", "line 2: the heaps do not match");
    refuses("2 1\n", "", "line 1: the number of heaps");
}

static void malformed_or_overflowing_numbers(void **state) {
    refuses("2\nx 1\n", "", "line 2: a heap must be");
    refuses("2\n1 1x\n", "", "line 2: a heap must be");
    refuses("2\n1 -1\n", "", "line 2: a heap must be");
    refuses("1\n4294967297\n", "", "line 2: a heap must be");
    refuses("1\n257\n", "", "line 2: a heap must be");
    refuses(START "OPP\nREMOVE 1\n", "OK\n", "line 5: the opponent's heap or take");
    refuses(START "OPP\nREMOVE one 1 9\n", "OK\n", "line 5: the opponent's heap or take");
    refuses(START "OPP\nREMOVE 1 18446744073709551617 9\n", "OK\n", "heap or take");
}

static void impossible_moves(void **state) {
    const char *moves[] = {"0 1", "3 1", "1 0", "1 3", "1 257", "257 1"};
    for (size_t i = 0; i < COUNT(moves); i++) {
        char input[256];
        snprintf(input, sizeof input, START "OPP\r\nREMOVE %s 9\r\nTURN 9 9\n", moves[i]);
        refuses(input, "OK\n", "line 5: the opponent's move is impossible");
    }
    refuses("OPP\nREMOVE 1 1 9\n", "", "line 2: the opponent's move is impossible");
}

static void turn_before_the_heaps(void **state) {
    refuses("READY FIRST\r\n\r\nTURN 9 9\n", "OK\n", "line 3: TURN came before the heaps");
    refuses("2\nTURN 9 9\n", "", "line 2: TURN came before the heaps");
}

static void the_longest_line(void **state) {
    const char *ends[] = {"\n", "\r\n", ""};
    for (size_t i = 0; i < COUNT(ends); i++) {
        char input[4200];
        snprintf(input, sizeof input, START "%-4096s%s", "TURN 9 9", ends[i]);
        plays(input, MOVED);
        snprintf(input, sizeof input, START "%-4097s%s", "TURN 9 9", ends[i]);
        refuses(input, "OK\n", "line 4: the line is longer than 4096 bytes");
    }
}

static void damaged_games_read_the_same_at_any_split(void **state) {
    const char alphabet[] = "\0\r\n\t -019RTx\xEF";
    Rng rng = {2};
    for (int round = 0; round < 20000; round++) {
        char input[] = GAME "FINISH\n";
        for (int damage = rng_between(&rng, 0, 3); damage > 0; damage--)
            input[rng_between(&rng, 0, sizeof input - 1)] =
                alphabet[rng_between(&rng, 0, sizeof alphabet - 1)];
        drive_game(input, sizeof input, SIZE_MAX, &whole);
        drive_game(input, sizeof input, (size_t)rng_between(&rng, 1, 40), &split);
        assert_true(outcomes_agree(&whole, &split));
    }
}

static void every_reply_has_exact_bytes(void **state) {
    ReplyTable table;
    reply_table_fill(&table);
    for (int heap = 0; heap < MAX_HEAPS; heap++)
        for (int take = 1; take <= MAX_STONES; take++) {
            char line[REPLY_ROOM], expected[32];
            size_t length = reply_table_copy(&table, (Move){heap, take}, line);
            assert_int_equal(length, sprintf(expected, "REMOVE %d %d\n", heap + 1, take));
            assert_memory_equal(line, expected, length);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_game),
        cmocka_unit_test(heaps_before_or_after_ready),
        cmocka_unit_test(the_last_move_told_or_not),
        cmocka_unit_test(any_ending),
        cmocka_unit_test(passes),
        cmocka_unit_test(any_clocks),
        cmocka_unit_test(any_line_ends_spacing_and_case),
        cmocka_unit_test(unknown_commands_are_skipped_with_a_note),
        cmocka_unit_test(heaps_outside_the_limits),
        cmocka_unit_test(a_count_that_does_not_match),
        cmocka_unit_test(malformed_or_overflowing_numbers),
        cmocka_unit_test(impossible_moves),
        cmocka_unit_test(turn_before_the_heaps),
        cmocka_unit_test(the_longest_line),
        cmocka_unit_test(damaged_games_read_the_same_at_any_split),
        cmocka_unit_test(every_reply_has_exact_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
