// The solvers' one reader, through nimsolve and through the two submissions.
#include "support/testing.h"

typedef struct {
    const char *game, *text, *answers, *error;
} Refusal;

static const char *const PROGRAMS[] = {NIMSOLVE " $GAME", BUILD "/submit/$GAME/main"};

static void files_as_people_save_them(void **state) {
    const char *files[] = {
        "2\r\n6 3 15\r\n7 4 5\r\n",
        "2\r6 3 15\r7 4 5",
        "\uFEFF2\n\uFEFF6 3 15\n7 4 5\n\x1A",
        "\n\n 2\t\t\n\n6\t3\t15 \n \t\n  7  4  5\n\n\n",
        "2\n6\u00A03\u300015\n7\2404\f5\v",
        "+2\n06 3 00000000000000000000000000015\n7 4 5",
        "2 6 3 15 7 4 5",
        "2 6\n3 15 7\n4 5",
        "2\n6 3 15 7 4 5",
        "2\n6\n3\n15\n7\n4\n5\n",
    };
    setenv("GAME", "coin-move", 1);
    for (size_t i = 0; i < COUNT(files) * COUNT(PROGRAMS); i++) {
        scratch_text("in", files[i / COUNT(PROGRAMS)]);
        assert_output(run("%s < $T/in", PROGRAMS[i % COUNT(PROGRAMS)]), "13\n-1\n");
    }
    assert_output(run("printf '3\\n1\\n1\\n2 1\\n1\\n1 1' | " NIMSOLVE " pebbles"),
                  "TAK\nNIE\nTAK\n");
    assert_output(run("echo 0 | " NIMSOLVE " pebbles"), "");
    assert_output(run("printf '2\\n3\\n1 2\\n4\\n0\\n' | " NIMSOLVE " pebbles"), "TAK\nNIE\n");
}

static void any_encoding_in_any_pieces(void **state) {
    const char *encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    const char *files[] = {"\uFEFF2\r\n6\u30003 15\r\n7 4 x", "2\r\n6 3 15\r\n7 4 x"};
    for (size_t i = 0; i < COUNT(encodings) * COUNT(files); i++) {
        scratch_text("in", files[i % COUNT(files)]);
        const Run *result =
            run("iconv -f UTF-8 -t %s $T/in | od -An -vto1 | xargs -n 1 |"
                "while read byte; do printf \\\\$byte; sleep 0.001; done |" NIMSOLVE " coin-move",
                encodings[i / COUNT(files)]);
        assert_string_equal(result->out, "13\n");
        assert_error(result, "line 3: case 2: S must be");
    }
}

static const Refusal REFUSALS[] = {
    {"pebbles", "", "", "line 1: the number of cases is missing"},
    {"pebbles", "cases\n", "", "line 1: the number of cases must be"},
    {"pebbles", "2\n2\n2 2\n3\n1 2\n\n", "NIE\n", "line 5: case 2: a pile is missing"},
    {"pebbles", "2\n1\n1\n", "TAK\n", "line 3: case 2: the number of piles is missing"},
    {"pebbles", "1\n1\n1\n\n7\n", "TAK\n", "line 5: case 1: extra input after the last case"},
    {"pebbles", "1\n2\n1 2 3\n", "TAK\n", "line 3: case 1: extra input after the last case"},
    {"pebbles", "2\n2\n2 2 5\n1\n1\n", "",
     "line 2: case 1: a number is missing or extra: the case runs from line 2 to the middle of "
     "line 3"},
    {"pebbles", "2\r\n1\r\n0\r\n3\r\n1 5 4\r\n", "NIE\n",
     "line 5: case 2: the piles must not decrease, but pile 3 is 4, after 5"},
    {"pebbles", "2\n3\n1 2\n2\n1 1\n", "TAK\n", "line 5: case 2: a number is missing in the case"},
    {"pebbles", "1\n10000001\n", "", "piles must be a whole number from 0 to 10000000, not"},
    {"pebbles", "1\n1\n1000000000000000001\n", "", "0 to 10^18, not '1000000000000000001'"},
    {"pebbles", "1\n1\n18446744073709551617\n", "", "not '18446744073709551617'"},
    {"pebbles", "1\n1\n123456789012345678901234567890123456789012345\n", "", "67890...'"},
    {"pebbles", "1\n1\n-1\n", "", "not '-1'"},
    {"pebbles", "1\n1\n+\n", "", "not '+'"},
    {"pebbles", "1\n1\n1.5\n", "", "not '1.5'"},
    {"pebbles", "1\n1\n1,000\n", "", "not '1,000'; use digits alone"},
    {"pebbles", "1\n1\n1\x1B\uFF11\U0001F600\xE2\n", "", "'1<U+001B><U+FF11><U+1F600><U+FFFD>'"},
    {"pebbles", "1\n1\n\xC0\xB1\n", "", "not '<U+FFFD>'"},
    {"coin-move", "3\n6 3 15\n7 4\n2 6 5\n", "13\n", "line 3: case 2: a number is missing or"},
    {"coin-move", "2\n6 3 15 9\n7 4 5\n", "13\n", "runs from the middle of line 2 to line 3"},
    {"coin-move", "2\n6 3 15\n7 4", "13\n", "line 3: case 2: S is missing"},
    {"coin-move", "1\n0 3 15\n", "", "line 2: case 1: P must be a whole number from 1 to 10^18"},
    {"coin-move", "1\n6 0 15\n", "", "K must be a whole number from 1 to 16, not '0'"},
    {"coin-move", "1\n6 17 15\n", "", "K must be a whole number from 1 to 16, not '17'"},
    {"coin-move", "1\n6 3 0\n", "", "S must be a whole number from 1 to 10^18, not '0'"},
    {"coin-move", "1\n6 3 1e6\n", "", "not '1e6'"},
};

static void each_refusal_names_its_place_and_keeps_the_answers(void **state) {
    for (size_t i = 0; i < COUNT(REFUSALS) * COUNT(PROGRAMS); i++) {
        const Refusal *refusal = &REFUSALS[i / COUNT(PROGRAMS)];
        setenv("GAME", refusal->game, 1);
        scratch_text("in", refusal->text);
        const Run *result = run("%s < $T/in", PROGRAMS[i % COUNT(PROGRAMS)]);
        assert_error(result, refusal->error);
        assert_int_equal(count_of(result->err, "\n"), 1);
        assert_string_equal(result->out, refusal->answers);
    }
    assert_contains(run("echo 2 1 1 x | " NIMSOLVE " pebbles 2>&1")->out, "TAK\nnimsolve: ");
    assert_error(run("echo 1 2 5 4 | " NIMSOLVE " pebbles --explain"), "must not decrease");
    assert_error(run("echo 1 6 3 | " NIMSOLVE " coin-move --explain"), "S is missing");
    assert_error(run("printf '1\\0 \\0001' | " NIMSOLVE " nim"), "not '<U+FFFD>'");
}

static void failed_reads_and_writes_are_errors(void **state) {
    assert_error(run(NIMSOLVE " pebbles $T/absent"), "absent: No such file");
    assert_error(run(NIMSOLVE " pebbles $T"), "Is a directory");
    assert_error(run(NIMSOLVE " pebbles a b"), "give one FILE, not 2");
    assert_error(run(NIMSOLVE " nim 1 > /dev/full"), "cannot write the output: No space");
    assert_error(run("echo 1 1 1 | " NIMSOLVE " pebbles > /dev/full"), "output: No space");
    // The input never ends, so the program has to notice.
    const Run *result = run("{ echo 1000000000000000000; yes 1 1; } |"
                            "{ " NIMSOLVE " pebbles; echo status $? >&2; } | head -n 1");
    assert_contains(result->err, "cannot write the output: Broken pipe\nstatus 2\n");
}

static void an_answer_comes_before_the_next_case_is_typed(void **state) {
    assert_output(run("mkfifo $T/answers; exec 3>&1\n"
                      "{ printf '2\\n6 3 15\\n'; read answer <&4; echo got $answer >&3; echo 7 4 5;"
                      "  cat <&4 > /dev/null & } 4< $T/answers | " NIMSOLVE
                      " coin-move > $T/answers"),
                  "got 13\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them),
        cmocka_unit_test(any_encoding_in_any_pieces),
        cmocka_unit_test(each_refusal_names_its_place_and_keeps_the_answers),
        cmocka_unit_test(failed_reads_and_writes_are_errors),
        cmocka_unit_test(an_answer_comes_before_the_next_case_is_typed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
