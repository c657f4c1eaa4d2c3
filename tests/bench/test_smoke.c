// The benchmarks build and run. No time is judged here.
#include "support/testing.h"

#define TOOLS " --build " BUILD

static int build_the_tools(void **state) {
    const Run *result = run("make -s -j2 bench-tools BUILD=" BUILD);
    fputs(result->err, stderr);
    return result->status;
}

static void every_layer_runs_with_a_users_bots(void **state) {
    assert_status(run("cp bench/peers/textbook.* $T/"), 0);
    const Run *result = run("BOTS=\"$T/textbook.cpp $T/textbook.py\" scripts/bench --smoke" TOOLS);
    assert_status(result, 0);
    const char *parts[] = {"textbook.cpp", "textbook.py",        "one CPU: p99.9",
                           "spawn to OK",  "hyperfine, no libc", "in process: whole_turn"};
    for (size_t i = 0; i < COUNT(parts); i++)
        assert_contains(result->out, parts[i]);
    assert_error(run("BOTS=absent.cpp scripts/bench --smoke" TOOLS), "no such file");
}

static void the_solvers_agree_with_their_baselines(void **state) {
    const Run *result = run("scripts/bench-solve --smoke" TOOLS);
    assert_status(result, 0);
    assert_contains(result->out, "speed to scanf");
}

static void a_silent_bot_fails_the_profile_and_spares_the_rest(void **state) {
    const Run *result = run("scripts/profile-startup --quick bench/peers/textbook.py true" TOOLS);
    assert_status(result, 1);
    assert_contains(result->out, "| bench/peers/textbook.py ");
    assert_contains(result->err, "true never said OK");
}

static void a_missed_target_is_reported(void **state) {
    assert_output(run("cd bench && python3 -B -c 'from nimbench.table import Target\n"
                      "print(*(Target(\"\", x, sign, 2).met for sign in \"≤≥\" for x in (1, 3)))'"),
                  "True False False True\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layer_runs_with_a_users_bots),
        cmocka_unit_test(the_solvers_agree_with_their_baselines),
        cmocka_unit_test(a_silent_bot_fails_the_profile_and_spares_the_rest),
        cmocka_unit_test(a_missed_target_is_reported),
    };
    return cmocka_run_group_tests(tests, build_the_tools, NULL);
}
