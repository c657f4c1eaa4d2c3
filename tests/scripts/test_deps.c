// scripts/deps, on a PATH whose apt-get, sudo and id are mocks.
#include "support/testing.h"

#include <glib.h>
#include <sys/stat.h>

static void add_command(const char *name, const char *line) {
    g_autofree char *path = g_strconcat("bin/", name, NULL);
    g_autofree char *script = g_strdup_printf("#!/bin/sh\n%s\n", line);
    assert_int_equal(chmod(scratch_text(path, script), 0755), 0);
}

// The mocks that exist note their arguments in $T/log.
static const Run *deps(int uid, bool has_apt, bool has_sudo, const char *arguments) {
    assert_status(run("rm -rf $T/bin && mkdir $T/bin && ln -s $(command -v env) $T/bin/"), 0);
    scratch_text("log", "");
    add_command("id", uid == 0 ? "echo 0" : "echo 1000");
    add_command("present", ":");
    if (has_apt)
        add_command("apt-get", "echo apt-get $* >> $T/log");
    if (has_sudo)
        add_command("sudo", "echo sudo $* >> $T/log");
    return run("PATH=$T/bin scripts/deps %s", arguments);
}

static void does_nothing_when_all_is_there(void **state) {
    const Run *result = deps(0, true, false, "present");
    assert_status(result, 0);
    assert_string_equal(scratch_read("log"), "");
}

static void names_and_installs_only_what_is_missing(void **state) {
    const Run *result = deps(0, true, false, "strace present hyperfine");
    assert_status(result, 0);
    assert_contains(result->err, "installing strace hyperfine\n");
    assert_contains(scratch_read("log"), "--no-install-recommends strace hyperfine\n");
    assert_status(deps(1000, true, true, "strace"), 0);
    assert_contains(scratch_read("log"), "sudo env ");
}

static void lists_what_it_may_not_or_cannot_install(void **state) {
    assert_error(deps(1000, true, false, "strace"), "apt-get install strace");
    assert_error(deps(0, false, true, "strace"), "apt-get install strace");
    assert_status(deps(1000, true, false, "--optional strace"), 0);
    const Run *result = deps(0, true, false, "--check strace");
    assert_error(result, "apt-get install strace");
    assert_string_equal(scratch_read("log"), "");
}

static void plain_make_names_a_missing_library(void **state) {
    assert_error(run("PKG_CONFIG_LIBDIR=$T make -s BUILD=$T/build $T/build/nimarena"),
                 "apt-get install libglib2.0-dev\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(does_nothing_when_all_is_there),
        cmocka_unit_test(names_and_installs_only_what_is_missing),
        cmocka_unit_test(lists_what_it_may_not_or_cannot_install),
        cmocka_unit_test(plain_make_names_a_missing_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
