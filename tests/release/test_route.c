// The manual's route to a corrected word, in a copy of the checkout whose strategy is changed too.
#include "support/arena.h"

#define CHECK "check src/submit/main.cpp --sample $T/sample" NO_HURRY

static void a_corrected_word_passes_and_a_changed_strategy_is_graded_truly(void **state) {
    scratch_text("sample", "> 3\n> 3 4 5\n> READY FIRST\n< OK\n> TURN 1000 1000\n< TAKE 3 5\n");
    const Run *result = run(ARENA CHECK);
    assert_status(result, 1);
    assert_contains(result->out, "line 6 is \"< TAKE 3 5\"");

    assert_status(run("cp -r Makefile src bench tests scripts $T && cd $T && "
                      "sed -i 's/\"REMOVE \"/\"TAKE \"/' src/common/protocol.h && "
                      "sed -i 's/size ^ -size/size ? 128 - size : 0/' src/nim/strategy.h && "
                      "make -s BUILD=build CFLAGS=-O0 refresh build/nimarena"),
                  0);
    result = run("cd $T && build/nimarena " CHECK);
    assert_status(result, 0);
    assert_contains(result->out, "pass    the sample follows our protocol\n");
    assert_contains(result->out, "advice  lasts longest when lost: from ");
    assert_false(g_regex_match_simple("took (.*), not \\1\n", result->out, 0, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_corrected_word_passes_and_a_changed_strategy_is_graded_truly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
