// nimbench as a user runs it. No time is judged here, but for sleeps that no noise can hide.
#include "reports.h"

#define NIMBENCH BUILD "/nimbench"
#define FAULTY   BUILD "/tests/bots/faulty_bot"

static int build_the_bots(void **state) {
    const Run *result = run("make -s -j2 " NIMBENCH " BUILD=" BUILD
                            " && cc -O2 -Isrc tests/bench/bots/sample.c -o $T/sample"
                            " && cc -O2 -Isrc -static tests/bench/bots/sample.c -o $T/static");
    fputs(result->err, stderr);
    return result->status;
}

static json_t *bot(json_t *report, const char *name) {
    return item(at(report, "bots"), "name", name);
}

static const char *verdict(json_t *report, const char *measure) {
    return text_at(item(at(report, "measures"), "name", measure), "verdict");
}

static void the_arithmetic_holds(void **state) {
    assert_status(run("PYTHONPATH=bench python3 -B tests/bench/units.py"), 0);
}

static void latency_gives_intervals_and_charts(void **state) {
    json_t *report =
        report_of(run(NIMBENCH " latency --quick --load --json --charts $T $T/sample"), 0);
    json_t *ratio = at(bot(report, "sample"), "judges/idling judge/ratio_to_floor/p50");
    assert_true(number_at(ratio, "low") <= number_at(ratio, "value"));
    assert_true(number_at(ratio, "value") <= number_at(ratio, "high"));
    assert_int_equal(number_at(bot(report, "nimbot"), "judges/8 busy/turns"), 5 * 50);
    assert_int_equal(json_array_size(at(report, "charts")), 2);
    assert_contains(scratch_read("nimbench-latency.png"), "PNG");
    assert_contains(scratch_read("nimbench-load.png"), "PNG");
}

static void a_name_stays_text(void **state) {
    const char *name = "'\"`touch ran`\xff\033|한";
    assert_int_equal(setenv("NAME", name, 1), 0);
    const Run *result = run("B=$(realpath " NIMBENCH "); cd $T; cp sample \"$NAME\" && "
                            "\"$B\" latency --quick \"$NAME\" && test ! -e ran");
    assert_status(result, 0);
    assert_contains(result->out, "| '\"`touch ran`\\xff\\x1b\\|한 ");
    assert_contains(result->out, "Written: nimbench-latency.png");
}

static void a_forfeit_fails_latency_and_spares_the_rest(void **state) {
    json_t *report = report_of(run(NIMBENCH " latency --quick '" FAULTY " abort' --json true "
                                            "--charts $T"),
                               1);
    assert_contains(text_at(bot(report, "abort"), "judges/one CPU/forfeit"), "signal 6");
    assert_contains(text_at(bot(report, "true"), "judges/one CPU/forfeit"), "status 0");
    assert_true(number_at(bot(report, "nimbot"), "judges/one CPU/ns/p50") > 0);
}

static void compare_counts_instructions(void **state) {
    json_t *report =
        report_of(run(NIMBENCH " compare --quick --json $T/sample \"$T/sample every-turn\""), 1);
    assert_string_equal(verdict(report, "instructions a turn"), "slower");
    assert_true(json_array_size(at(report, "starts_played_alike")) > 0);

    const Run *result = run(NIMBENCH " compare --quick --json $T/static $T/static");
    assert_string_equal(verdict(report_of(result, result->status == 1), "instructions"),
                        "the same");
}

static void compare_says_when_the_games_differ(void **state) {
    assert_contains(run(NIMBENCH " compare --quick '" FAULTY " none' \"$T/sample greedy\"")->out,
                    "They play no start alike");
    assert_error(run(NIMBENCH " compare $T/sample '" FAULTY " abort'"), "NEW forfeited");
}

static void a_bot_with_one_turn_from_a_lost_start_is_measured(void **state) {
    json_t *report =
        report_of(run(NIMBENCH " latency --quick --json --charts $T \"$T/sample resign\""), 0);
    assert_true(number_at(bot(report, "resign"), "judges/one CPU/ns/p50") > 0);
    const Run *result = run(NIMBENCH " compare --quick \"$T/sample sweep\" $T/sample");
    assert_contains(result->out, "| first turn");
    assert_lacks(result->out, "| median turn");
}

static void a_missing_tool_costs_only_its_rows(void **state) {
    assert_status(
        run("mkdir $T/bare && ln -s \"$(python3 -c 'import sys; print(sys.executable)')\" "
            "$T/bare/python3"),
        0);
    const char *cases[][3] = {{"latency --charts $T", "gnuplot", "| idling judge | nimbot"},
                              {"compare $T/sample $T/sample", "valgrind", "| median turn"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Run *result = run("PATH=$T/bare " NIMBENCH " %s --quick", cases[i][0]);
        assert_contains(result->err, cases[i][1]);
        assert_contains(result->out, cases[i][2]);
    }
}

static void bad_usage_is_an_error(void **state) {
    assert_error(run(NIMBENCH), "COMMAND");
    assert_error(run(NIMBENCH " compare one"), "NEW");
    assert_error(run(NIMBENCH " startup --slow"), "--slow");
    assert_error(run(NIMBENCH " startup absent.cpp"), "no such file");
    assert_error(run(NIMBENCH " startup absent"), "cannot start 'absent'");
    assert_error(run(NIMBENCH " latency @perfect"), "no process to time");
    assert_error(run(NIMBENCH " latency --charts $T/absent"), "needs a folder");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arithmetic_holds),
        cmocka_unit_test(latency_gives_intervals_and_charts),
        cmocka_unit_test(a_name_stays_text),
        cmocka_unit_test(a_forfeit_fails_latency_and_spares_the_rest),
        cmocka_unit_test(compare_counts_instructions),
        cmocka_unit_test(compare_says_when_the_games_differ),
        cmocka_unit_test(a_bot_with_one_turn_from_a_lost_start_is_measured),
        cmocka_unit_test(a_missing_tool_costs_only_its_rows),
        cmocka_unit_test(bad_usage_is_an_error),
    };
    return cmocka_run_group_tests(tests, build_the_bots, NULL);
}
