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

static void the_webkit_driver_has_the_name_that_apt_knows(void **state) {
    const char *both = "strace webkit2gtk-driver";
    assert_status(deps(0, true, false, both), 0);
    assert_contains(scratch_read("log"), "recommends strace webkit2gtk-driver\n");
    add_command("apt-cache", "echo Package: $2");
    assert_status(run("PATH=$T/bin scripts/deps %s", both), 0);
    assert_contains(scratch_read("log"), "recommends strace webkitgtk-webdriver\n");
    assert_error(run("PATH=$T/bin scripts/deps --check %s", both), "strace webkitgtk-webdriver\n");
}

static void plain_make_names_a_missing_library(void **state) {
    assert_error(run("PKG_CONFIG_LIBDIR=$T make -s BUILD=$T/build $T/build/nimarena"),
                 "apt-get install libglib2.0-dev\n");
}

// clang 14 keeps it in lib/linux. So does Debian's clang 19, which names a folder for the target.
static void libfuzzer_is_found_in_either_folder(void **state) {
    const char *check = "PATH=$T/bin scripts/deps --check libclang-rt-dev";
    assert_status(run("mkdir -p $T/bin $T/clang/lib/linux"), 0);
    add_command("clang", "[ $1 = -print-resource-dir ] && echo $T/clang || echo $T/clang/absent");
    assert_error(run("%s", check), "apt-get install libclang-rt-dev");
    scratch_text("clang/lib/linux/libclang_rt.fuzzer-x86_64.a", "");
    assert_status(run("%s", check), 0);
    assert_status(run("cd $T/clang/lib && mv linux x86_64-pc-linux-gnu"), 0);
    assert_status(run("%s", check), 0);
}

static const Run *check_glib(const char *version) {
    return run("mkdir -p $T/pc && printf 'Name: GLib\\nDescription:\\nVersion: %s\\n' >"
               " $T/pc/glib-2.0.pc && PKG_CONFIG_PATH=$T/pc scripts/deps --check libglib2.0-dev",
               version);
}

// With the Makefile's flags, and warnings as errors, as `make lint` has them.
static const Run *compile_call(const char *call) {
    return run("printf '#include <glib.h>\\nvoid f(void) { %s; }\\n' > $T/call.c &&"
               " make -s --eval 'call: ; $(COMPILE) -Werror -fsyntax-only $T/call.c' call",
               call);
}

static void the_glib_check_and_the_compiler_agree(void **state) {
    assert_error(check_glib("2.68.4"), "GLib 2.68.4 is too old; 2.70 or later");
    assert_status(check_glib("2.70.0"), 0);
    assert_status(compile_call("g_strv_builder_addv(NULL, NULL)"), 0);            // new in 2.70
    assert_error(compile_call("g_get_user_state_dir()"), "g_get_user_state_dir"); // new in 2.72
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(does_nothing_when_all_is_there),
        cmocka_unit_test(names_and_installs_only_what_is_missing),
        cmocka_unit_test(lists_what_it_may_not_or_cannot_install),
        cmocka_unit_test(the_webkit_driver_has_the_name_that_apt_knows),
        cmocka_unit_test(plain_make_names_a_missing_library),
        cmocka_unit_test(libfuzzer_is_found_in_either_folder),
        cmocka_unit_test(the_glib_check_and_the_compiler_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
