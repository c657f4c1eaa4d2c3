#include "support/testing.h"

#include "common/rng.h"
#include "nim/move_choice.h"
#include "solve/nim/report.h"

static MoveTable table;

// At most half of the stones are dealt, so that one more heap can always bring the nim-sum to 0.
static Position random_position(Rng *rng, bool lost) {
    Position position = {0};
    for (int count = rng_between(rng, 1, MAX_HEAPS - 1); position.count < count;)
        assert_null(position_add_heap(&position, rng_between(rng, 1, MAX_STONES / 2 / count)));
    if (lost && position.nim_sum != 0)
        assert_null(position_add_heap(&position, position.nim_sum));
    return position;
}

// The length is counted by letting the bot, which `make verify` proves exact, play both sides.
static void the_analysis_is_the_bots_own_game(void **state) {
    move_table_fill(&table);
    Rng rng = {1};
    for (int game = 0; game < 2000; game++) {
        Position position = random_position(&rng, game % 2 == 0);
        uint64_t heaps[MAX_HEAPS];
        for (int heap = 0; heap < position.count; heap++)
            heaps[heap] = position.heaps[heap];
        NimAnalysis analysis = nim_analyze(heaps, position.count);
        Move best = move_table_choose(&table, &position, UNLIMITED_TURNS);
        assert_int_equal(analysis.best_heap, best.heap);
        assert_int_equal(analysis.best_take, best.take);
        int moves = 0;
        for (; position.stones > 0; moves++)
            position_play(&position, move_table_choose(&table, &position, UNLIMITED_TURNS));
        assert_int_equal(analysis.moves_left, moves);
        assert_int_equal(analysis.nim_sum != 0, moves % 2);
    }
}

static void a_won_position_lists_every_winning_move(void **state) {
    const char *expected = "Winner: the first player\n"
                           "Nim-sum: 7\n"
                           "Moves left under best play: 13\n"
                           "Best move: take 5 from heap 3, leaving 1\n"
                           "Winning moves:\n"
                           "  take 1 from heap 1, leaving 3\n"
                           "  take 3 from heap 2, leaving 2\n"
                           "  take 5 from heap 3, leaving 1\n";
    assert_output(run(NIMSOLVE " nim 4 5 6 1 1"), expected);
    assert_output(run(NIMSOLVE " nim '4 5' 6 -- 1 1"), expected);
    assert_output(run("printf '4 5\\n6\\n1 1' | " NIMSOLVE " nim"), expected);
    assert_output(
        run(NIMSOLVE " nim --json 4 5 6"),
        "{\"winner\":\"first\",\"nim_sum\":7,\"moves_left\":11,"
        "\"best_move\":{\"heap\":3,\"take\":5},\"winning_moves\":[{\"heap\":1,\"take\":1},"
        "{\"heap\":2,\"take\":3},{\"heap\":3,\"take\":5}]}\n");
}

static void lost_and_empty_positions(void **state) {
    assert_output(run(NIMSOLVE " nim 6 4 3 1"),
                  "Winner: the second player\nNim-sum: 0\nMoves left under best play: 14\n"
                  "Best move: take 1 from heap 3, leaving 2\nWinning moves: none\n");
    assert_contains(run(NIMSOLVE " nim 0 0")->out, "play: 0\nBest move: none\n");
    assert_output(run(NIMSOLVE " nim 0 --json"),
                  "{\"winner\":\"second\",\"nim_sum\":0,\"moves_left\":0,\"best_move\":null,"
                  "\"winning_moves\":[]}\n");
}

static const Run *largest_heaps(int count) {
    return run("yes 1000000000000000000 | head -n %d | " NIMSOLVE " nim --json", count);
}

static void no_count_overflows(void **state) {
    assert_contains(largest_heaps(1000000)->out, "\"moves_left\":1000000000000000000000000,");
    assert_contains(largest_heaps(21)->out, "\"moves_left\":20000000000000000001,");
    assert_error(largest_heaps(1000001), "line 1000001: heap 1000001: more than 1000000 heaps");
    assert_contains(run(NIMSOLVE " nim 1000000000000000000 1")->out, "play: 3\n");
}

static void bad_heaps_are_named(void **state) {
    assert_error(run(NIMSOLVE " nim 3 -1"),
                 "nimsolve: heap 2: a heap must be a whole number from 0 to 10^18, not '-1'\n");
    assert_error(run(NIMSOLVE " nim 1000000000000000001"), "not '1000000000000000001'");
    assert_error(run(NIMSOLVE " nim 3,1,4"), "with spaces between numbers");
    assert_error(run(NIMSOLVE " nim"), "stdin: line 1: heap 1: a heap is missing");
    assert_error(run(NIMSOLVE " nim 3 --explain --json"), "not both");
}

static void a_list_in_brackets_is_the_same_heaps(void **state) {
    char *expected = strdup(run(NIMSOLVE " nim 3 0 14")->out);
    assert_contains(expected, "Nim-sum: 13\n");
    const char *lists[] = {"[3, 0, 14]", "[3,0,14]", " [ 3 , 0 ,\n14, ]\r\n", "[3 0 14]"};
    for (size_t i = 0; i < COUNT(lists); i++) {
        scratch_text("list", lists[i]);
        assert_output(run(NIMSOLVE " nim '%s'", lists[i]), expected);
        assert_output(run(NIMSOLVE " nim < $T/list"), expected);
    }
    assert_output(run(NIMSOLVE " nim [3, 0, 14]"), expected);
    free(expected);
}

static void a_broken_list_is_refused(void **state) {
    const char *lists[][2] = {
        {"[3, 1", "the list has no ']'"},
        {"[3] 4", "extra input after the ']'"},
        {"[]", "heap 1: a heap must be"},
        {"[3,, 4]", "heap 2: a heap must be"},
        {"3 4]", "not '4]'"},
        {"[1,000, 5]", "write 1,000 as 1000"},
    };
    for (size_t i = 0; i < COUNT(lists); i++) {
        const Run *result = run(NIMSOLVE " nim '%s'", lists[i][0]);
        assert_error(result, lists[i][1]);
        assert_string_equal(result->out, "");
    }
}

static void explain_draws_the_heaps_and_gives_the_reason(void **state) {
    const Run *result = run(NIMSOLVE " nim 4 5 6 8 8 --explain");
    assert_status(result, 0);
    assert_contains(result->out, "  heap 1   4  0100\n"
                                 "  heap 2   5  0101\n"
                                 "  heap 3   6  0110  ->  0001\n"
                                 "  heap 4   8  1000\n"
                                 "  heap 5   8  1000\n"
                                 "  XOR      7  0111  ->  0000\n");
    assert_contains(result->out, "In heap 3 it leaves 6 XOR 7 = 1.\n");
    assert_contains(result->out, "no winning move takes more than 5.\n");

    result = run(NIMSOLVE " nim 4 6 2 --explain");
    assert_contains(result->out, "  heap 2  6  110  ->  101\n");
    assert_contains(result->out, "  XOR     0  000  ->  011\n");
    assert_contains(result->out, "further right than heap 2.");

    assert_contains(run(NIMSOLVE " nim 0 --explain")->out, "  XOR     0  0\nWhy:\n  No stone is");
    assert_contains(run("seq 101 | " NIMSOLVE " nim --explain")->out,
                    "move:\n  heap   1    1  0000001  ->  0000000\n  and 100 more heaps\n");
}

static void a_count_and_a_line_of_that_many_heaps_are_the_judges_form(void **state) {
    const char *cases[][3] = {
        {"2\n5 5\n", "5 5", "for the number of heaps"},
        {"\r\n3 \r\n\r\n3 1 4", "3 1 4", "for the number of heaps"},
        {"3\n5 5\n", "3 5 5", "took every number for a heap"},
        {"3\n5 5\n1\n", "3 5 5 1", "took every number for a heap"},
        {"2\n5\n5\n", "2 5 5", NULL},
        {"1\n5\n", "1 5", NULL},
        {"2 5\n5\n", "2 5 5", NULL},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char *expected = strdup(run(NIMSOLVE " nim %s", cases[i][1])->out);
        const Run *result = run(NIMSOLVE " nim < %s", scratch_text("form", cases[i][0]));
        assert_output(result, expected);
        if (cases[i][2] != NULL)
            assert_contains(result->err, cases[i][2]);
        else
            assert_string_equal(result->err, "");
        free(expected);
    }
    const char *most = "(echo 1000000; yes 2 | head -n 1000000";
    assert_contains(run("%s | tr '\\n' ' ') | " NIMSOLVE " nim", most)->out, "play: 2000000\n");
    assert_error(run("%s) | " NIMSOLVE " nim", most), "more than 1000000 heaps");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_analysis_is_the_bots_own_game),
        cmocka_unit_test(a_won_position_lists_every_winning_move),
        cmocka_unit_test(lost_and_empty_positions),
        cmocka_unit_test(no_count_overflows),
        cmocka_unit_test(bad_heaps_are_named),
        cmocka_unit_test(a_list_in_brackets_is_the_same_heaps),
        cmocka_unit_test(a_broken_list_is_refused),
        cmocka_unit_test(explain_draws_the_heaps_and_gives_the_reason),
        cmocka_unit_test(a_count_and_a_line_of_that_many_heaps_are_the_judges_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
