// `make suites`, on mock suites.
#include "support/testing.h"

#include <glib.h>

#define PASS "echo '[       OK ] one'"

// The two scripts are the suites $T/a and $T/b, and start in that order.
static const Run *make_suites(const char *jobs, const char *a, const char *b) {
    scratch_text("a", a);
    scratch_text("b", b);
    return run("chmod +x $T/a $T/b && make %s suites CHOSEN=\"$T/a $T/b\" BUILD=" BUILD, jobs);
}

// Neither end of a named pipe opens until the other does.
static void suites_run_side_by_side(void **state) {
    assert_status(run("mkfifo $T/pipe"), 0);
    const Run *result = make_suites("-j2", PASS " | tee $T/pipe", "cat $T/pipe");
    assert_status(result, 0);
    assert_true(g_str_has_suffix(result->out, "\n2 passed, 0 failed, 0 skipped\n"));
}

static void one_job_means_one_suite_at_a_time(void **state) {
    assert_status(make_suites("-j1", "sleep 0.2; touch $T/done; " PASS, "test -e $T/done && " PASS),
                  0);
}

static void a_failure_is_shown_in_full_and_stops_no_other_suite(void **state) {
    const Run *result = make_suites("-j1", "echo the cause; exit 1", "echo noise; " PASS);
    assert_status(result, 2);
    assert_contains(result->out, "the cause\n[  FAILED  ] ");
    assert_contains(result->out, "[  PASSED  ] 1 test(s). ");
    assert_lacks(result->out, "noise");
    assert_true(g_str_has_suffix(result->out, "\n1 passed, 1 failed, 0 skipped\n"));
}

// With these lines, cmocka reports one skipped test.
static void a_skipped_test_is_named(void **state) {
    const Run *result = make_suites(
        "-j1", PASS, "printf '[  SKIPPED ] %s\\n' absent '1 test(s), listed below:' absent");
    assert_status(result, 0);
    assert_true(
        g_str_has_suffix(result->out, " s\n[  SKIPPED ] absent\n1 passed, 0 failed, 1 skipped\n"));
}

static const Run *run_python(const char *body) {
    g_autofree char *text =
        g_strconcat("import os, unittest\nclass Mock(unittest.TestCase):\n", body, NULL);
    scratch_text("test_mock.py", text);
    return run("BUILD=given scripts/run-suite $T/test_mock.py");
}

static void a_python_file_is_a_suite(void **state) {
    const Run *result = run_python("  def test_a(self): self.skipTest('no PyPy')\n"
                                   "  def test_b(self):\n"
                                   "    import nimbench\n"
                                   "    self.assertEqual(os.environ['BUILD'], 'given')\n");
    assert_status(result, 0);
    assert_contains(result->out, "[  PASSED  ] 1 test(s). ");
    assert_contains(result->out, "\n[  SKIPPED ] test_a ");
    assert_contains(result->out, "no PyPy");
    assert_output(run("cat $T/test_mock.py.counts; find $T -name '*.pyc'"), "1 0 1\n");

    result = run_python("  def test_a(self): self.fail('the cause')\n  def test_b(self): 1 / 0\n");
    assert_status(result, 1);
    assert_contains(result->out, "the cause");
    assert_string_equal(scratch_read("test_mock.py.counts"), "0 2 0\n");
}

static void a_suite_with_no_test_fails(void **state) {
    assert_status(run_python("  pass\n"), 1);
}

static void choosing_no_suite_is_an_error(void **state) {
    assert_error(run("make suites ONLY=absent BUILD=" BUILD), "no suite's path holds \"absent\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(suites_run_side_by_side),
        cmocka_unit_test(one_job_means_one_suite_at_a_time),
        cmocka_unit_test(a_failure_is_shown_in_full_and_stops_no_other_suite),
        cmocka_unit_test(a_skipped_test_is_named),
        cmocka_unit_test(a_python_file_is_a_suite),
        cmocka_unit_test(a_suite_with_no_test_fails),
        cmocka_unit_test(choosing_no_suite_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
