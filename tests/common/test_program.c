// What the three programs agree on.
#include "support/testing.h"

#include "common/version.h"

static const char *const NAMES[] = {"nimbot", "nimarena", "nimsolve"};

static void for_each_program(void (*check)(const char *name)) {
    for (size_t i = 0; i < COUNT(NAMES); i++) {
        setenv("NAME", NAMES[i], 1);
        check(NAMES[i]);
    }
}

static void assert_starts(const char *text, const char *before, const char *name,
                          const char *after) {
    char start[100];
    assert_memory_equal(text, start, (size_t)sprintf(start, "%s%s%s", before, name, after));
}

static void check_flags(const char *name) {
    const Run *result = run(BUILD "/$NAME --version");
    assert_status(result, 0);
    assert_starts(result->out, "", name, " " NIMBOT_VERSION "\n");
    assert_status(run(BUILD "/$NAME -h > $T/short"), 0);
    result = run(BUILD "/$NAME anything --help > $T/long && cmp $T/short $T/long && cat $T/long");
    assert_status(result, 0);
    assert_starts(result->out, "Usage: ", name, " ");
    assert_contains(result->out, "Exit status: ");
    assert_string_equal(result->err, "");
}

static void help_and_version_go_to_stdout(void **state) {
    for_each_program(check_flags);
}

static void check_failed_output(const char *name) {
    assert_error(run(BUILD "/$NAME --help > /dev/full"), "cannot write the output");
}

static void check_unknown_option(const char *name) {
    setenv("NAME", name, 1);
    const Run *result = run(BUILD "/$NAME --nonsense");
    assert_error(result, "--help'\n");
    assert_starts(result->err, "", name, ": unknown ");
    assert_int_equal(count_of(result->err, "\n"), 1);
    assert_string_equal(result->out, "");
    assert_error(run(BUILD "/$NAME -- --help"), "unknown");
}

static void an_error_is_one_named_line_and_status_2(void **state) {
    for_each_program(check_failed_output);
    // nimbot ignores an option that it does not know, since a judge may pass one.
    check_unknown_option("nimarena");
    check_unknown_option("nimsolve");
    assert_error(run(BUILD "/nimarena"), "give a command");
    assert_error(run(BUILD "/nimsolve"), "give a command");
}

static void check_page(const char *name) {
    assert_output(run("flags=$(" BUILD "/$NAME --help | grep -oE -e '--[a-z][a-z-]*') || exit\n"
                      "for flag in $flags; do\n"
                      "    grep -qw -e ${flag#-} src/*/$NAME.1 || echo $flag is missing\n"
                      "done"),
                  "");
}

static void each_man_page_has_every_option(void **state) {
    for_each_program(check_page);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_go_to_stdout),
        cmocka_unit_test(an_error_is_one_named_line_and_status_2),
        cmocka_unit_test(each_man_page_has_every_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
