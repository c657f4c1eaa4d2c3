// The proof that a turn is constant, on a bot whose guess at the protocol was corrected.
#include "support/testing.h"

static void the_proof_follows_a_corrected_guess(void **state) {
    assert_status(run("cp -r Makefile src bench tests scripts $T && cd $T && sed -i "
                      "'s/MY_TIME  *0/MY_TIME 2/; s/\"TURN\"/\"GO\"/' src/common/protocol.h && "
                      "make -s BUILD=build build/submit/nim/main"),
                  0);
    assert_output(run("grep -c 'MY_TIME 2\\|\"GO\"' $T/build/submit/nim/main.cpp"), "2\n");
    assert_status(run("cd $T && tests/verify/turns.py build/submit/nim/main"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_proof_follows_a_corrected_guess)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
