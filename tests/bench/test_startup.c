// nimbench startup as a user runs it. The only times judged are sleeps that no noise can hide.
#include "reports.h"

#define STARTUP NIMBENCH " startup --quick --json "
#define NAP     "import time\ntime.sleep(0.2)\n"

// Of what NAP and slow_start.c sleep. A phase that has missed the sleep is nowhere near it.
static const double HALF_A_SLEEP_NS = 100e6;

// $T/venv has a slow library, and none of the packages or shims of the machine's python3.
static int build_the_bots(void **state) {
    const Run *result =
        run("make -s -j2 " NIMBENCH " BUILD=" BUILD
            " && cc -O2 -Isrc tests/bench/bots/slow_start.c -o $T/bot"
            " && cc -O2 -Isrc -static tests/bench/bots/slow_start.c -o $T/static"
            " && cp bench/peers/textbook.py $T && python3 -m venv --without-pip $T/venv"
            " && ln -s $T/venv/lib/*/site-packages $T/packages"
            " && printf '" NAP "' > $T/packages/slow_library.py");
    fputs(result->err, stderr);
    return result->status;
}

// Profiles the bots in $T, with the virtual environment active. They must all say OK. They mostly
// sleep, so each has a nimbench of its own, side by side, and the reports are joined.
static json_t *profile(const char *bots) {
    return report_of(
        run("export B=$(realpath " NIMBENCH "); cd $T; PATH=$T/venv/bin:$PATH; rm -f *.json; "
            "printf '%%s\\0' %s | "
            "xargs -0 -n1 -P0 sh -c '\"$B\" startup --quick --json \"$0\" > $$.json' && "
            "python3 -c 'import json, sys; print(json.dumps({\"bots\": "
            "[json.load(open(file))[\"bots\"][-1] for file in sys.argv[1:]]}))' *.json",
            bots),
        0);
}

static bool has_finding(json_t *entry, const char *kind, const char *words) {
    json_t *findings = at(entry, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        if (strcmp(text_at(finding, "kind"), kind) == 0 &&
            strstr(text_at(finding, "advice"), words) != NULL)
            return true;
    }
    return false;
}

static void assert_finding(json_t *entry, const char *kind, const char *words) {
    json_t *finding = item(at(entry, "findings"), "advice", words);
    assert_string_equal(text_at(finding, "kind"), kind);
    assert_true(number_at(finding, "cost_ns") > HALF_A_SLEEP_NS);
}

static void assert_sleep_is_in(json_t *entry, const char *phase) {
    if (number_at(at(entry, "phases_ns"), phase) < HALF_A_SLEEP_NS)
        fail_msg("no sleep in %s of %s", phase, json_dumps(entry, 0));
}

static void the_arithmetic_holds(void **state) {
    assert_status(run("PYTHONPATH=bench python3 -B tests/bench/startup_units.py"), 0);
}

static void a_cost_lands_in_its_phase_of_a_compiled_bot(void **state) {
    scratch_text("wrapper.sh", "sleep 0.2\nexec ./bot\n");
    json_t *report = profile("'./bot initialiser' './bot main' 'sh wrapper.sh' './static main' "
                             "\"$OLDPWD/bench/peers/textbook.cpp\"");
    assert_sleep_is_in(bot(report, "initialiser"), "initialisers");
    assert_finding(bot(report, "initialiser"), "initialisers", "before main");
    assert_sleep_is_in(bot(report, "bot main"), "main");
    assert_sleep_is_in(bot(report, "wrapper.sh"), "wrapper");
    assert_finding(bot(report, "wrapper.sh"), "wrapper", "`./bot`");
    assert_finding(bot(report, "wrapper.sh"), "wrapper", "keep any folder, PATH and other var");
    assert_sleep_is_in(bot(report, "static"), "unseparated");
    assert_contains(text_at(bot(report, "static"), "caveat"), "cannot be separated");
    char *libraries = json_dumps(at(bot(report, "textbook.cpp"), "libraries"), 0);
    assert_contains(libraries, "libstdc++");
    free(libraries);
}

static void a_cost_lands_in_its_phase_of_a_python_bot(void **state) {
    scratch_text("tables.py", NAP);
    scratch_text("importer.py", "import tables\nimport textbook\n");
    scratch_text("napper.py", NAP "import textbook\n");
    json_t *report = profile("importer.py napper.py");
    assert_sleep_is_in(bot(report, "importer.py"), "imports");
    assert_finding(bot(report, "importer.py"), "import", "tables (importer.py:1): the top-level");
    assert_sleep_is_in(bot(report, "napper.py"), "main");
}

static void an_import_is_named_as_the_bots_own_code_names_it(void **state) {
    scratch_text("packages/front.py", "import slow_library\n");
    scratch_text("main.py", "import engine\n");
    scratch_text("engine.py", "\nimport front\nimport textbook\n");
    scratch_text("dynamic.py",
                 "import importlib\nimportlib.import_module('front')\nimport textbook\n");
    json_t *report = profile("main.py dynamic.py");
    assert_finding(bot(report, "main.py"), "import", "import front (engine.py:2)");
    assert_finding(bot(report, "dynamic.py"), "import", "import front (dynamic.py:2)");
}

static void pypy_is_profiled_too(void **state) {
    if (run("command -v pypy3")->status != 0)
        skip();
    scratch_text("tables.py", NAP);
    scratch_text("jitted.py", "import tables\nimport textbook\n");
    assert_finding(bot(profile("'pypy3 jitted.py'"), "jitted"), "import", "tables (jitted.py:1)");
}

static void a_launchers_imports_are_not_the_bots(void **state) {
    scratch_text("tables.py", NAP);
    scratch_text("launched.py", "import tables\nimport textbook\n");
    scratch_text("parent.py", "import slow_library, subprocess, sys\n"
                              "subprocess.run([sys.executable, 'launched.py'])\n");
    scratch_text("become.py", "import slow_library, os\nos.execv('./bot', ['./bot'])\n");
    scratch_text("opaque.py", "import slow_library, subprocess\nsubprocess.run('./bot')\n");
    json_t *report = profile("parent.py become.py opaque.py");
    assert_finding(bot(report, "parent.py"), "import", "tables (launched.py:1)");
    assert_finding(bot(report, "parent.py"), "wrapper", "launched.py`");
    assert_finding(bot(report, "become.py"), "wrapper", "`./bot`");
    assert_contains(text_at(bot(report, "opaque.py"), "caveat"), "that it starts cannot be sep");
    const char *launchers[] = {"parent.py", "become.py", "opaque.py"};
    for (size_t i = 0; i < COUNT(launchers); i++)
        assert_false(has_finding(bot(report, launchers[i]), "import", "slow_library"));
}

// The bot would crash under the instruments if it saw them, and would then have no interpreter.
static void a_bot_keeps_its_own_sitecustomize_and_environment(void **state) {
    assert_status(run("mkdir $T/custom"), 0);
    scratch_text("custom/sitecustomize.py", NAP "MARK = 1\n");
    scratch_text("particular.py", "import os, sys, sitecustomize\n"
                                  "assert sitecustomize.MARK\n"
                                  "assert os.environ['PYTHONPATH'] == 'custom'\n"
                                  "assert sys.path[1].endswith('/custom')\n"
                                  "assert not {'LD_PRELOAD', 'NIMBENCH_MARKS'} & set(os.environ)\n"
                                  "import textbook\n");
    json_t *report = report_of(run("B=$(realpath " NIMBENCH "); cd $T; PYTHONPATH=custom "
                                   "\"$B\" startup --quick --json 'venv/bin/python particular.py'"),
                               0);
    assert_sleep_is_in(bot(report, "particular.py"), "interpreter");
}

static void a_shim_is_timed_as_in_the_arena(void **state) {
    assert_status(run("mkdir $T/shims"), 0);
    scratch_text("shims/python3", "#!/bin/sh\nsleep 0.2\nPATH=$T/venv/bin:$PATH\n"
                                  "exec $T/venv/bin/python3 \"$@\"\n");
    json_t *report = report_of(
        run("chmod +x $T/shims/python3; PATH=$T/shims:$PATH " STARTUP "\"python3 $T/textbook.py\""),
        0);
    assert_finding(bot(report, "textbook.py"), "wrapper", "venv/bin/python3");
}

static void what_cannot_be_separated_is_said_plainly(void **state) {
    json_t *report = profile("'./bot no-preload' 'python3 -I textbook.py'");
    assert_contains(text_at(bot(report, "no-preload"), "caveat"),
                    "failed under the instruments: exited with status 3");
    assert_contains(text_at(bot(report, "-I"), "caveat"), "python3 and any imports cannot be");
}

static void a_cold_first_start_is_kept_apart(void **state) {
    json_t *entry = bot(profile("'./bot cache cache.txt'"), "cache");
    assert_finding(entry, "first start", "the first start took");
    assert_true(number_at(entry, "first_start_ns") > 900e6);
    assert_contains(text_at(entry, "summary"), "Its first start took");
    assert_lacks(text_at(entry, "summary"), "nothing needs changing");
}

static void only_work_left_for_the_first_turn_is_blamed_on_it(void **state) {
    json_t *report =
        profile("'./bot first-turn' './bot budget' './bot resign' './bot turn-cache turn.txt'");
    assert_finding(bot(report, "turn-cache"), "first game", "a judge would charge");
    assert_contains(text_at(bot(report, "turn-cache"), "summary"), "the first turn is charged");
    assert_finding(bot(report, "first-turn"), "first turn", "before OK");
    assert_true(number_at(bot(report, "budget"), "first_turn_ns") > 45e6);
    // On a running clock, its second turn would be 47.5 ms.
    assert_true(number_at(bot(report, "budget"), "next_turn_ns") > 49e6);
    assert_false(has_finding(bot(report, "budget"), "first turn", ""));
    assert_true(number_at(bot(report, "resign"), "later_turn_ns") > 0);
}

static void a_bad_exit_costs_only_that_bots_whole_run(void **state) {
    const Run *result = run(STARTUP "\"$T/bot flaky $T/runs\" '" FAULTY " exit-badly' $T/static");
    assert_contains(result->err, "/runs: no clean exit");
    assert_contains(result->err, "exit-badly: no clean exit");
    assert_lacks(result->err, "hyperfine");
    json_t *report = report_of(result, 0);
    assert_true(json_is_null(at(bot(report, "flaky"), "whole_run_ns")));
    assert_true(number_at(bot(report, "flaky"), "spawn_to_ok_ns/value") > 0);
    assert_true(number_at(bot(report, "static"), "whole_run_ns") > 0);
}

static void a_bots_children_are_killed(void **state) {
    assert_true(number_at(bot(profile("'./bot child children'"), "child"), "whole_run_ns") > 0);
    // A signal takes a moment, and an orphan may stay a zombie. One that is missed lives 120 s.
    assert_status(run("test -s $T/children && for try in $(seq 300); do "
                      "sed 's|.*|/proc/&/stat|' $T/children | xargs cat 2>/dev/null | "
                      "grep -q '(bot) [^Z]' || exit 0; sleep 0.1; done; exit 1"),
                  0);
}

static void broken_bots_are_reported_and_the_rest_profiled(void **state) {
    json_t *report = report_of(
        run(STARTUP "'" FAULTY " mute' true '" FAULTY " abort' '" FAULTY " greet hello'"), 1);
    assert_contains(text_at(bot(report, "mute"), "error"), "no reply within 3000 ms");
    assert_contains(text_at(bot(report, "mute"), "error"), "is its start that slow");
    assert_contains(text_at(bot(report, "true"), "error"), "exited with status 0");
    assert_contains(text_at(bot(report, "abort"), "error"), "signal 6");
    assert_contains(text_at(bot(report, "hello"), "error"), "is not OK");
    assert_true(number_at(bot(report, "nimbot"), "phases_ns/main") > 0);
}

static void a_missing_tool_costs_only_its_figures(void **state) {
    const Run *result = run("PATH=$T/venv/bin " NIMBENCH " startup --quick");
    assert_status(result, 0);
    assert_contains(result->err, "hyperfine");
    assert_contains(result->err, "strace");
    assert_contains(result->out, "loader");
    assert_contains(result->out, "page faults");
    assert_contains(result->out, "of the 3,000 ms limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arithmetic_holds),
        cmocka_unit_test(a_cost_lands_in_its_phase_of_a_compiled_bot),
        cmocka_unit_test(a_cost_lands_in_its_phase_of_a_python_bot),
        cmocka_unit_test(an_import_is_named_as_the_bots_own_code_names_it),
        cmocka_unit_test(pypy_is_profiled_too),
        cmocka_unit_test(a_launchers_imports_are_not_the_bots),
        cmocka_unit_test(a_bot_keeps_its_own_sitecustomize_and_environment),
        cmocka_unit_test(a_shim_is_timed_as_in_the_arena),
        cmocka_unit_test(what_cannot_be_separated_is_said_plainly),
        cmocka_unit_test(a_cold_first_start_is_kept_apart),
        cmocka_unit_test(only_work_left_for_the_first_turn_is_blamed_on_it),
        cmocka_unit_test(a_bad_exit_costs_only_that_bots_whole_run),
        cmocka_unit_test(a_bots_children_are_killed),
        cmocka_unit_test(broken_bots_are_reported_and_the_rest_profiled),
        cmocka_unit_test(a_missing_tool_costs_only_its_figures),
    };
    return cmocka_run_group_tests(tests, build_the_bots, NULL);
}
