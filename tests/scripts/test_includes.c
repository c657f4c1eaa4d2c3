// scripts/check-includes, on small trees.
#include "support/testing.h"

static int status_of(const char *folder, const char *header) {
    assert_status(run("rm -rf $T/src && mkdir -p $T/src/%s", folder), 0);
    assert_status(run("echo '#include \"%s\"' > $T/src/%s/file.c", header, folder), 0);
    return run("scripts/check-includes $T/src")->status;
}

static void includes_may_point_down(void **state) {
    assert_int_equal(status_of("arena/cli", "arena/os/process.h"), 0);
    assert_int_equal(status_of("arena/os", "arena/os/process.h"), 0);
    assert_int_equal(status_of("solve/pebbles", "nim/strategy.h"), 0);
}

static void includes_may_not_point_up_or_across(void **state) {
    assert_int_equal(status_of("arena/record", "arena/run/schedule.h"), 1);
    assert_int_equal(status_of("arena/starts", "arena/referee/wire.h"), 1);
    assert_int_equal(status_of("arena/run", "arena/report/stats.h"), 1);
    assert_int_equal(status_of("arena/cli", "bot/session.h"), 1);
    assert_int_equal(status_of("solve/pebbles", "solve/nim/analysis.h"), 1);
    assert_int_equal(status_of("common", "nim/position.h"), 1);
    assert_int_equal(status_of("unlisted", "common/clock.h"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(includes_may_point_down),
        cmocka_unit_test(includes_may_not_point_up_or_across),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
