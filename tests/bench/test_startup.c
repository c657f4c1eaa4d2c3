// nimbench startup as a user runs it. No time is judged here, but for sleeps that no noise can
// hide.
#include "reports.h"

static int build_the_bots(void **state) {
    const Run *result = run("make -s -j2 " NIMBENCH " BUILD=" BUILD
                            " && cc -O2 -Isrc tests/bench/bots/sample.c -o $T/sample"
                            " && cc -O2 -Isrc -static tests/bench/bots/sample.c -o $T/static");
    fputs(result->err, stderr);
    return result->status;
}

static void the_arithmetic_holds(void **state) {
    assert_status(run("PYTHONPATH=bench python3 -B tests/bench/startup_units.py"), 0);
}

static void a_bot_with_one_turn_from_a_lost_start_is_measured(void **state) {
    json_t *report = report_of(run(NIMBENCH " startup --quick --json \"$T/sample resign\""), 0);
    assert_true(number_at(bot(report, "resign"), "later_turn_ns") > 0);
}

static void a_missing_whole_run_is_explained(void **state) {
    assert_contains(run(NIMBENCH " startup --quick '" FAULTY " exit-badly'")->err, "no clean exit");
}

static void assert_finding(json_t *profile, const char *kind, const char *words) {
    json_t *finding = item(at(profile, "findings"), "kind", kind);
    assert_contains(text_at(finding, "advice"), words);
    assert_true(number_at(finding, "cost_ns") > 5e6);
}

static void assert_phases_add_up(json_t *profile, size_t count) {
    double rest_ns = number_at(profile, "spawn_to_ok_ns/value");
    const char *name;
    json_t *ns;
    json_object_foreach(at(profile, "phases_ns"), name, ns) {
        rest_ns -= json_number_value(ns);
    }
    assert_true(rest_ns > -5 && rest_ns < 5);
    assert_int_equal(json_object_size(at(profile, "phases_ns")), count);
}

static void startup_finds_each_fault(void **state) {
    scratch_text("heavy.py", "import time\ntime.sleep(0.1)\n");
    scratch_text("importer.py", "import heavy\nimport textbook\n");
    json_t *report = report_of(
        run("cp bench/peers/textbook.py $T && " NIMBENCH " startup --quick --json $T/importer.py "
            "\"$T/sample initialiser\" \"$T/sample first-turn\" $T/static bench/peers/textbook.cpp"),
        0);
    assert_finding(bot(report, "importer.py"), "import", "heavy");
    assert_finding(bot(report, "initialiser"), "initialisers", "before main");
    assert_finding(bot(report, "first-turn"), "first turn", "before OK");
    assert_phases_add_up(bot(report, "importer.py"), 3);
    assert_phases_add_up(bot(report, "initialiser"), 4);
    assert_phases_add_up(bot(report, "static"), 2);
    at(bot(report, "static"), "phases_ns/unseparated");
    char *libraries = json_dumps(at(bot(report, "textbook.cpp"), "libraries"), 0);
    assert_contains(libraries, "libstdc++");
    free(libraries);
}

static void startup_reports_broken_bots_and_profiles_the_rest(void **state) {
    json_t *report = report_of(run(NIMBENCH " startup --quick --json '" FAULTY " mute' true "
                                            "'" FAULTY " abort' '" FAULTY " greet hello'"),
                               1);
    assert_contains(text_at(bot(report, "mute"), "error"), "no reply within 3000 ms");
    assert_contains(text_at(bot(report, "true"), "error"), "exited with status 0");
    assert_contains(text_at(bot(report, "abort"), "error"), "signal 6");
    assert_contains(text_at(bot(report, "hello"), "error"), "is not OK");
    assert_phases_add_up(bot(report, "nimbot"), 4);
}

static void a_missing_tool_costs_only_its_figures(void **state) {
    const Run *result =
        run("mkdir $T/bare && ln -s \"$(python3 -c 'import sys; print(sys.executable)')\" "
            "$T/bare/python3 && PATH=$T/bare " NIMBENCH " startup --quick");
    assert_status(result, 0);
    assert_contains(result->err, "hyperfine");
    assert_contains(result->err, "strace");
    assert_contains(result->out, "loader");
    assert_contains(result->out, "page faults");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arithmetic_holds),
        cmocka_unit_test(a_bot_with_one_turn_from_a_lost_start_is_measured),
        cmocka_unit_test(a_missing_whole_run_is_explained),
        cmocka_unit_test(startup_finds_each_fault),
        cmocka_unit_test(startup_reports_broken_bots_and_profiles_the_rest),
        cmocka_unit_test(a_missing_tool_costs_only_its_figures),
    };
    return cmocka_run_group_tests(tests, build_the_bots, NULL);
}
