// nimbench compare as a user runs it. No time is judged here, but for sleeps that no noise can
// hide.
#include "reports.h"

#define COMPARE NIMBENCH " compare --quick "

static const char *verdict(json_t *report, const char *measure) {
    return text_at(item(at(report, "measures"), "name", measure), "verdict");
}

static void more_instructions_are_slower_whatever_the_users_settings(void **state) {
    json_t *report = report_of(run("VALGRIND_OPTS=--leak-check=full " COMPARE
                                   "--json --heaps '9 9' $T/sample \"$T/sample every-turn\""),
                               1);
    assert_string_equal(verdict(report, "instructions a turn"), "slower");
    assert_string_equal(json_string_value(json_array_get(at(report, "starts_played_alike"), 0)),
                        "9 9");
    report = report_of(run(COMPARE "--json $T/sample $T/sample"), 0);
    assert_string_equal(verdict(report, "instructions a turn"), "the same");
    assert_true(number_at(report, "worst/new/games") >= 60);
}

static void a_count_that_does_not_repeat_does_not_decide(void **state) {
    const Run *result = run(COMPARE "--json --heaps '9 9' $T/sample \"$T/sample random-work\"");
    assert_contains(result->err, "does not repeat");
    assert_string_equal(verdict(comparison_of(result), "instructions a turn"), "unclear");
}

static void a_child_does_not_pass_on_the_count_before_ok(void **state) {
    const Run *result =
        run(COMPARE "--json --heaps '9 9' \"$T/sample fork\" \"$T/sample fork-after-work\"");
    comparison_of(result);
    assert_contains(result->err, "starts processes in its turns");
    assert_lacks(result->out, "instructions");
}

static void one_slow_turn_in_a_game_is_slower(void **state) {
    json_t *report = report_of(
        run(PYTHON_ALONE COMPARE "--json --heaps '12 12' $T/sample \"$T/sample tenth-turn\""), 1);
    assert_string_equal(verdict(report, "clock used in a game"), "slower");
    assert_true(number_at(item(at(report, "measures"), "name", "worst game"), "new") >= 50e6);
}

static void games_that_are_played_otherwise_count_too(void **state) {
    const Run *result =
        run(PYTHON_ALONE COMPARE "--heaps '5 5' $T/sample \"$T/sample resign-slowly\"");
    assert_status(result, 1);
    assert_contains(result->out, "They play no start alike");
    assert_contains(result->out, " ms, from 5 5, moving first");
    assert_contains(result->out, "rough intervals");
}

static void a_new_forfeit_is_slower_with_its_game(void **state) {
    scratch_text("starts", "1 1 1 1 1 1 1 1 1 1\n1\n2\n3\n4\n5\n6\n7\n8\n9\n");
    json_t *report = report_of(
        run(PYTHON_ALONE COMPARE "--json --starts $T/starts $T/sample \"$T/sample ten-heaps\""), 1);
    assert_string_equal(verdict(report, "forfeits"), "slower");
    assert_int_equal(json_array_size(at(report, "worst/new/forfeits")), 2);

    const Run *result = run(COMPARE "--heaps '2 2' $T/sample '" FAULTY " abort'");
    assert_status(result, 1);
    assert_contains(result->out, "NEW forfeited a game from 2 2, moving first, at 2 2: killed");
    assert_contains(result->out, "nimarena match --heaps '2 2'");
}

static void an_old_bot_that_cannot_run_is_an_error(void **state) {
    assert_error(run(COMPARE "true true"), "OLD never said OK");
    assert_string_equal(verdict(report_of(run(COMPARE "--json $T/sample true"), 1), "forfeits"),
                        "slower");
}

static void a_bot_with_one_turn_has_no_later_ones(void **state) {
    const Run *result = run(PYTHON_ALONE COMPARE "--json --heaps 1 \"$T/sample sweep\" $T/sample");
    comparison_of(result);
    assert_contains(result->err, "valgrind is not installed");
    assert_contains(result->out, "first turn");
    assert_lacks(result->out, "median turn");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(more_instructions_are_slower_whatever_the_users_settings),
        cmocka_unit_test(a_count_that_does_not_repeat_does_not_decide),
        cmocka_unit_test(a_child_does_not_pass_on_the_count_before_ok),
        cmocka_unit_test(one_slow_turn_in_a_game_is_slower),
        cmocka_unit_test(games_that_are_played_otherwise_count_too),
        cmocka_unit_test(a_new_forfeit_is_slower_with_its_game),
        cmocka_unit_test(an_old_bot_that_cannot_run_is_an_error),
        cmocka_unit_test(a_bot_with_one_turn_has_no_later_ones),
    };
    return cmocka_run_group_tests(tests, build_the_samples, NULL);
}
