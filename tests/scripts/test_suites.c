// `make suites`, on mock suites.
#include "support/testing.h"

// The two scripts are the suites $T/a and $T/b, and start in that order.
static const Run *make_suites(const char *jobs, const char *a, const char *b) {
    scratch_text("a", a);
    scratch_text("b", b);
    return run("chmod +x $T/a $T/b && make %s suites CHOSEN=\"$T/a $T/b\" BUILD=" BUILD, jobs);
}

// Neither end of a named pipe opens until the other does.
static void suites_run_side_by_side(void **state) {
    assert_status(run("mkfifo $T/pipe"), 0);
    const Run *result = make_suites("-j2", "echo PASSED > $T/pipe", "cat $T/pipe");
    assert_status(result, 0);
    assert_contains(result->out, "PASSED");
}

static void one_job_means_one_suite_at_a_time(void **state) {
    assert_status(make_suites("-j1", "sleep 1; touch $T/done", "test -e $T/done"), 0);
}

static void a_failure_is_shown_in_full_and_stops_no_other_suite(void **state) {
    const Run *result = make_suites("-j1", "echo the cause; exit 1", "echo noise; echo PASSED");
    assert_status(result, 2);
    assert_contains(result->out, "the cause\n[  FAILED  ] ");
    assert_contains(result->out, "PASSED");
    assert_lacks(result->out, "noise");
}

static void choosing_no_suite_is_an_error(void **state) {
    assert_error(run("make suites ONLY=absent BUILD=" BUILD), "no suite's path holds \"absent\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(suites_run_side_by_side),
        cmocka_unit_test(one_job_means_one_suite_at_a_time),
        cmocka_unit_test(a_failure_is_shown_in_full_and_stops_no_other_suite),
        cmocka_unit_test(choosing_no_suite_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
