// check --sample: the judge's sample game against our protocol.
#include "arena/check/script.h"
#include "support/arena.h"

#define CHECK   ARENA "check" NO_HURRY
#define OPENING "> 3\n> 3 4 5\n> READY FIRST\n< OK\n> TURN 1000 1000\n"
#define MOVED   OPENING "< REMOVE 3 5\n"

// Empty if the sample agrees.
static const char *difference_in(const char *sample) {
    static Forfeit forfeit;
    g_autoptr(GArray) script = script_read(scratch_text("sample", sample));
    assert_non_null(script);
    return sample_compare((ScriptStep *)script->data, &forfeit) == SAMPLE_AGREES ? ""
                                                                                 : forfeit.cause;
}

static void any_legal_game_agrees(void **state) {
    const char *samples[] = {
        MOVED,
        MOVED "> OPP\n",
        MOVED "> FINISH\n",
        MOVED "> OPP\n> PASS 0\n> TURN 5 7\n< REMOVE 1 3\n> OPP\n> REMOVE 2 4 12\n> FINISH\n",
        MOVED "> OPP\n> REMOVE 1 3 998\n> TURN 999 998\n< REMOVE 2 4\n> FINISH\n",
        "> 1\n> 9\n> READY SECOND\n< OK\n> OPP\n> REMOVE 1 2 1000\n> TURN 1000 1000\n< REMOVE 1 1",
        ("\xEF\xBB\xBF# pasted\r\n\r\n>3\r\n>\t3  4\u00A05 \r> READY\tFIRST\n <  OK\n"
         "> TURN\u30001000 \t 1000\n<REMOVE  3  5"),
    };
    for (size_t i = 0; i < COUNT(samples); i++)
        assert_string_equal(difference_in(samples[i]), "");
}

static void the_first_line_that_differs_is_named_with_what_the_arena_has(void **state) {
    const char *cases[][3] = {
        {"> 2 1\n< OK\n", "line 1 is \"> 2 1\"", "sent the number of heaps"},
        {"> 11\n< OK\n", "line 1 ", "from 1 to 10"},
        {"> 3\n> 3 4\n< OK\n", "line 2 ", "3 of them"},
        {"> 2\n> 60 60\n< OK\n", "line 2 ", "100 stones in all"},
        {"> 1\n> 1\n> READY 1\n< OK\n", "line 3 ", "sent \"READY FIRST\" or \"READY SECOND\""},
        {"> 1\n> 1\n> READY FIRST\n< OKAY\n", "line 4 is \"< OKAY\"", "accepted \"OK\""},
        {"> 1\n> 1\n> READY FIRST\n< OK\n> TURN 1000\n", "line 5 ", "sent \"TURN 1000 1000\""},
        {"> 1\n> 1\n> READY SECOND\n< OK\n> TURN 9 9\n", "line 5 ", "sent \"OPP\""},
        {OPENING "\n< TAKE 3 5\n< GO\n", "line 7 is \"< TAKE 3 5\"", "\"REMOVE heap take\""},
        {OPENING "> REMOVE 3 5\n", "line 6 is \"> REMOVE 3 5\"", "accepted \"REMOVE heap take\""},
        {OPENING "< REMOVE 0 1\n", "line 6 ", "accepted a legal move at 3 4 5"},
        {OPENING "< \033[2J\n", "line 6 is \"< \\x1b[2J\"", "accepted"},
        {MOVED "> OPP 1 1 998\n", "line 7 ", "sent \"OPP\""},
        {MOVED "> OPP\n> TAKE 1 1 998\n", "line 8 ", "sent \"REMOVE heap take opponent_time\""},
        {MOVED "> OPP\n> REMOVE 3 1 998\n", "line 8 ", "sent a legal move at 3 4 0"},
        {"> 1\n> 1\n> READY FIRST\n< OK\n> TURN 9 9\n< REMOVE 1 1\n> END\n", "line 7 ", "FINISH"},
        {MOVED "> FINISH\n< BYE\n", "line 8 ", "nothing more"},
        {OPENING, "it ends before the bot's first move", "no reply"},
        {"> 1\n> 1\n> READY SECOND\n< OK\n> FINISH\n", "it ends before", "no reply"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *difference = difference_in(cases[i][0]);
        assert_contains(difference, cases[i][1]);
        assert_contains(difference, cases[i][2]);
    }
}

static void the_bot_need_not_make_the_samples_moves(void **state) {
    scratch_text("sample", MOVED "> FINISH\n");
    const Run *result = run(CHECK SUBMITTED " --sample $T/sample");
    assert_status(result, 0);
    assert_contains(result->out, "pass    the sample follows our protocol\n44 passed, 0 failed");
    assert_status(run(CHECK SUBMITTED " --transcript $T/sample"), 1);
    assert_error(run(CHECK SUBMITTED " --sample $T/sample --transcript $T/sample"), "not both");
}

static void a_sample_that_differs_fails_a_sound_bot_and_has_the_last_word(void **state) {
    scratch_text("sample", OPENING "< TAKE 3 5\n");
    const Run *result = run(CHECK SUBMITTED " --sample $T/sample");
    assert_status(result, 1);
    assert_contains(result->out, "FAIL    the sample follows our protocol: line 6 is");
    assert_true(g_str_has_suffix(result->out, "src/common/protocol.h and rebuild.\n"));
}

static void a_faithful_copy_is_asked_for_its_opening_lines(void **state) {
    const char *copy = "> READY FIRST\n< OK\n> TURN 1000 1000\n< REMOVE 1 1\n";
    scratch_text("sample", copy);
    const Run *result = run(CHECK SUBMITTED " --sample $T/sample");
    assert_status(result, 1);
    assert_contains(result->out, "it lacks the two opening lines");
    assert_contains(result->out, "\"> 2\" and then \"> 2 1\"");
    assert_lacks(result->out, "protocol.h");
    g_autofree char *completed = g_strconcat("> 2\n> 2 1\n", copy, NULL);
    assert_string_equal(difference_in(completed), "");
}

// The form that the message shows must itself be a sample that agrees.
static void a_pasted_table_is_shown_the_form_and_how_to_get_it(void **state) {
    scratch_text("table", "First input\tFirst output\tSecond input\tSecond output\tLog\n"
                          "READY FIRST\t\tREADY SECOND\t\t\n\tOK\t\tOK\t\n");
    const Run *result = run(CHECK SUBMITTED " --sample $T/table");
    assert_error(result, "line 1: a line starts with >");
    assert_contains(result->err, "copy the first player's two columns");
    assert_status(run(CHECK SUBMITTED " --sample $T/table 2>&1 | grep '^  ' > $T/form"), 0);
    assert_string_equal(difference_in(scratch_read("form")), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_legal_game_agrees),
        cmocka_unit_test(the_first_line_that_differs_is_named_with_what_the_arena_has),
        cmocka_unit_test(the_bot_need_not_make_the_samples_moves),
        cmocka_unit_test(a_sample_that_differs_fails_a_sound_bot_and_has_the_last_word),
        cmocka_unit_test(a_faithful_copy_is_asked_for_its_opening_lines),
        cmocka_unit_test(a_pasted_table_is_shown_the_form_and_how_to_get_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
