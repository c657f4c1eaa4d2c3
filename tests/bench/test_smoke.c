// The benchmarks of the checkout build and run. No time is judged here.
#include "reports.h"

#define TOOLS         " --build " BUILD
#define OLD_HYPERFINE "PATH=$PWD/tests/bench/old_hyperfine:$PATH "

static int build_the_tools(void **state) {
    const Run *result = run("make -s -j2 bench-tools BUILD=" BUILD);
    fputs(result->err, stderr);
    return result->status;
}

static void every_stage_runs_and_the_results_keep_their_names(void **state) {
    json_t *report =
        report_of(run("cp bench/peers/textbook.py $T/ && B=$(realpath " BUILD ") && S=$PWD/scripts "
                      "&& cd $T && BOTS=textbook.py \"$S/bench\" --smoke --json --build \"$B\""),
                  0);
    const char *figures[] = {"in_process/whole_turn",    "turns_played/one CPU/textbook.py",
                             "turns/one CPU/p99.9/C++",  "turns/one CPU/most clock/nimbot",
                             "spawn_to_ok/CPython",      "whole_run/floor, no libc",
                             "games_a_second/bare loop", "under_load/8 busy/textbook.py/games",
                             "worst/nimbot/game_ns",     "worst/textbook.py/peak_kib"};
    for (size_t i = 0; i < COUNT(figures); i++)
        assert_true(number_at(report, figures[i]) > 0);
    assert_contains(text_at(report, "machine"), "g++");
    assert_string_equal(json_string_value(json_array_get(at(report, "contenders"), 1)), "nimbot");
    assert_int_equal(json_array_size(at(report, "instructions")), 1);
    json_t *leaks = item(at(report, "targets"), "name", "leaked");
    assert_true(number_at(leaks, "measured") == 0 && json_is_true(at(leaks, "met")));
    assert_error(run("BOTS=absent.cpp scripts/bench --smoke" TOOLS), "no such file");
}

static void the_solvers_agree_with_their_baselines(void **state) {
    const Run *result = run("scripts/bench-solve --smoke" TOOLS);
    assert_status(result, 0);
    assert_contains(result->out, "speed over scanf");
}

static void a_hyperfine_that_needs_a_shell_will_do(void **state) {
    const Run *result = run(OLD_HYPERFINE "scripts/bench --smoke" TOOLS);
    assert_status(result, 0);
    assert_contains(result->err, "no -N");
    assert_contains(result->out, "games a second");
    assert_int_equal(count_of(result->err, "no whole runs"), 0);
    assert_status(run(OLD_HYPERFINE "scripts/bench-solve --smoke" TOOLS), 0);
}

static void a_silent_bot_fails_the_profile_and_spares_the_rest(void **state) {
    const Run *result = run("scripts/profile-startup --quick bench/peers/textbook.py true" TOOLS);
    assert_status(result, 1);
    assert_contains(result->out, "| bench/peers/textbook.py ");
    assert_contains(result->err, "true never said OK");
}

// A tarball has no history, so this makes its own.
static void the_bot_is_compared_with_a_revision(void **state) {
    assert_status(
        run("mkdir $T/copy && cp -r Makefile src bench scripts tests $T/copy && cd $T/copy"
            " && git init -q && git add . && "
            "git -c user.name=test -c user.email=test@invalid commit -qm test"),
        0);
    const char *command = "B=$(realpath " BUILD "); cd $T/copy/bench && REF=%s python3 -m "
                          "nimbench.suite.revision --quick --json --build \"$B\"";
    json_t *measures = at(comparison_of(run(command, "HEAD")), "measures");
    assert_string_equal(text_at(item(measures, "name", "instructions"), "verdict"), "the same");
    assert_true(number_at(item(measures, "name", "in process: whole_turn"), "old") > 0);
    assert_error(run(command, "HEAD~1"), "no git revision");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_stage_runs_and_the_results_keep_their_names),
        cmocka_unit_test(the_solvers_agree_with_their_baselines),
        cmocka_unit_test(a_hyperfine_that_needs_a_shell_will_do),
        cmocka_unit_test(a_silent_bot_fails_the_profile_and_spares_the_rest),
        cmocka_unit_test(the_bot_is_compared_with_a_revision),
    };
    return cmocka_run_group_tests(tests, build_the_tools, NULL);
}
