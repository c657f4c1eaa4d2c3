// scripts/deps, on a PATH whose apt-get, sudo and id are mocks.
#include "support/testing.h"

static const Run *deps(const char *uid, const char *mocks, const char *arguments) {
    return run("rm -rf $T/bin $T/log; mkdir $T/bin; : > $T/log\n"
               "mock() { printf '#!/bin/sh\\n%%s\\n' \"$2\" > $T/bin/$1; chmod +x $T/bin/$1; }\n"
               "mock id 'echo %s'; mock present :; ln -s $(command -v env) $T/bin/\n"
               "for name in %s; do mock $name \"echo $name \\$* >> $T/log\"; done\n"
               "PATH=$T/bin scripts/deps %s; status=$?; cat $T/log; exit $status",
               uid, mocks, arguments);
}

static void does_nothing_when_all_is_there(void **state) {
    const Run *result = deps("0", "apt-get", "present");
    assert_status(result, 0);
    assert_string_equal(result->out, "");
}

static void names_and_installs_only_what_is_missing(void **state) {
    const Run *result = deps("0", "apt-get", "strace present hyperfine");
    assert_status(result, 0);
    assert_contains(result->err, "installing strace hyperfine\n");
    assert_contains(result->out, "--no-install-recommends strace hyperfine\n");
    assert_contains(deps("1000", "apt-get sudo", "strace")->out, "sudo env ");
}

static void lists_what_it_may_not_or_cannot_install(void **state) {
    assert_error(deps("1000", "apt-get", "strace"), "apt-get install strace");
    assert_error(deps("0", "sudo", "strace"), "apt-get install strace");
    assert_status(deps("1000", "apt-get", "--optional strace"), 0);
    const Run *result = deps("0", "apt-get", "--check strace");
    assert_error(result, "apt-get install strace");
    assert_string_equal(result->out, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(does_nothing_when_all_is_there),
        cmocka_unit_test(names_and_installs_only_what_is_missing),
        cmocka_unit_test(lists_what_it_may_not_or_cannot_install),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
