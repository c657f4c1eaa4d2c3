// From the tarball or a checkout to installed programs, on paths with spaces.
#include "support/testing.h"

#include "common/version.h"

#define SOURCES "\"$T/my sources/nimbot-" NIMBOT_VERSION "\""
#define WHERE   " DESTDIR=\"$T/a stage\" PREFIX='/my prefix'"
#define ROOT    "\"$T/a stage/my prefix\""

static int install_from_the_tarball(void **state) {
    return run("mkdir \"$T/my sources\" && tar -xf $(make dist BUILD=$T/dist) -C \"$T/my sources\""
               " && make -C " SOURCES " install BUILD=build" WHERE " && rm -r " SOURCES)
        ->status;
}

static void exactly_these_files_are_installed(void **state) {
    assert_output(
        run("cd " ROOT " && find bin share ! -type d -printf '%%m %%p\\n' | LC_ALL=C sort"),
        "644 share/man/man1/nimarena.1\n"
        "644 share/man/man1/nimbench.1\n"
        "644 share/man/man1/nimbot.1\n"
        "644 share/man/man1/nimsolve.1\n"
        "644 share/nimbot/coin-move/main.cpp\n"
        "644 share/nimbot/nim/main.cpp\n"
        "644 share/nimbot/pebbles/main.cpp\n"
        "755 bin/nimarena\n"
        "755 bin/nimbot\n"
        "755 bin/nimsolve\n"
        "777 bin/nimbench\n");
}

static void they_work_without_the_sources(void **state) {
    const Run *result = run("cd $T; PATH=" ROOT "/bin:$PATH; nimsolve nim 3 1 4 &&"
                            "nimarena match nimbot " ROOT "/share/nimbot/nim/main.cpp --games 2");
    assert_status(result, 0);
    assert_contains(result->out, "Nim-sum: 6");
}

static void nimbench_works_without_the_sources(void **state) {
    const Run *result = run("cp bench/peers/textbook.py $T && cd $T && " ROOT
                            "/bin/nimbench startup --quick textbook.py");
    assert_status(result, 0);
    assert_contains(result->out, "initialisers"); // nimbot's, so the preloaded library was found
    assert_contains(result->out, "imports");
    assert_output(run(ROOT "/bin/nimbench --version"), "nimbench " NIMBOT_VERSION "\n");
}

static void uninstall_removes_them_and_nothing_else(void **state) {
    assert_output(
        run("touch " ROOT "/bin/other " ROOT "/share/nimbot/nim/mine.cpp &&"
            "make -s uninstall" WHERE " && cd " ROOT " && find bin lib share/*/* | sort"),
        "bin\nbin/other\nlib\nshare/man/man1\nshare/nimbot/nim\nshare/nimbot/nim/mine.cpp\n");
}

// The tarball's files stand in for the repository, which a tarball lacks.
static void a_checkout_by_git_for_windows_has_the_same_bytes(void **state) {
    assert_status(run("cd $T && tar -xf dist/*.tar.gz && mv nimbot-* origin && cd origin && "
                      "git init -q && git add . && "
                      "git -c user.name=test -c user.email=test@invalid commit -qm test"),
                  0);
    assert_status(run("cd $T && git -c core.autocrlf=true clone -q origin windows"), 0);
    assert_output(run("cd $T && diff -rq -x .git origin windows"), "");
    assert_status(run("make -s -C $T/windows BUILD=build build/nimbot"), 0);
}

static void a_tilde_means_home(void **state) {
    assert_contains(run("HOME=/somewhere make -n uninstall 'PREFIX=~/a b'")->out,
                    "\"/somewhere/a b/bin\"");
    assert_contains(run("HOME=/somewhere make -n uninstall 'DESTDIR=~' PREFIX=/usr")->out,
                    "\"/somewhere/usr/bin\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exactly_these_files_are_installed),
        cmocka_unit_test(they_work_without_the_sources),
        cmocka_unit_test(nimbench_works_without_the_sources),
        cmocka_unit_test(uninstall_removes_them_and_nothing_else),
        cmocka_unit_test(a_checkout_by_git_for_windows_has_the_same_bytes),
        cmocka_unit_test(a_tilde_means_home),
    };
    return cmocka_run_group_tests(tests, install_from_the_tarball, NULL);
}
