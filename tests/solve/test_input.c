// How nimsolve and the two submissions read.
#include "support/testing.h"

#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *game, *text, *answers, *error;
    const char *submitted; // the submission's shorter error
} Refusal;

static const char *const PROGRAMS[] = {NIMSOLVE " $GAME", BUILD "/submit/$GAME/main"};

static void any_white_space_parts_the_numbers(void **state) {
    const char *files[] = {
        "2\r\n6 3 15\r\n7 4 5\r\n",
        "2\r6 3 15\r7 4 5",
        "\n\n 2\t\t\n\n6\t3\t15 \n \t\n  7  4  5\n\n\n",
        "2\n6 3 15\n7\v4\f5\v",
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

// Writes each byte only once the one before has been read. Returns the command's wait status.
static int feed_bytewise(const char *command, const char *name) {
    FILE *text = fopen(scratch(name), "r");
    assert_non_null(text);
    FILE *to_program = popen(command, "w");
    assert_non_null(to_program);
    for (int c, unread; (c = getc(text)) != EOF;) {
        putc(c, to_program);
        fflush(to_program);
        for (int tries = 0; tries < 5000; tries++, usleep(100))
            if (ioctl(fileno(to_program), FIONREAD, &unread) != 0 || unread == 0)
                break;
    }
    fclose(text);
    return pclose(to_program);
}

static void any_encoding_in_any_pieces(void **state) {
    const char *encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    scratch_text("in", "\uFEFF2\r\n6\u30003\u00A015\r\n\uFEFF7 4 5");
    for (size_t i = 0; i < COUNT(encodings); i++) {
        assert_status(run("iconv -f UTF-8 -t %s $T/in > $T/saved", encodings[i]), 0);
        assert_int_equal(feed_bytewise(NIMSOLVE " coin-move > $T/out", "saved"), 0);
        assert_string_equal(scratch_read("out"), "13\n-1\n");
    }
}

static void no_encoding_is_guessed(void **state) {
    const char *inputs[] = {"echo 1 1 1 | iconv -t UTF-16LE", "echo 1 1 1 | iconv -t UTF-16BE",
                            "printf '1 1\\2401'"};
    for (size_t i = 0; i < COUNT(inputs); i++) {
        assert_error(run("%s | " NIMSOLVE " pebbles", inputs[i]), "save the file as UTF-8");
        assert_error(run("%s | " BUILD "/submit/pebbles/main", inputs[i]), "ASCII digits");
    }
}

static void utf16_is_not_misread(void **state) {
    const char *start = "printf '1 1 1' | iconv -t UTF-16";
    assert_error(run("(%s; printf 2) | " NIMSOLVE " pebbles", start), "cannot read");
    // U+3232, whose bytes are both digits.
    assert_error(run("(%s; printf 22) | " NIMSOLVE " pebbles", start), "a pile must be");
}

static const Refusal REFUSALS[] = {
    {"pebbles", "", "", "line 1: the number of cases is missing", "expected the number of cases"},
    {"pebbles", "cases\n", "", "line 1: the number of cases must be",
     "expected the number of cases"},
    {"pebbles", "2\n2\n2 2\n3\n1 2\n\n", "NIE\n", "line 5: case 2: a pile is missing",
     "expected the next pile"},
    {"pebbles", "2\n1\n1\n", "TAK\n", "line 3: case 2: the number of piles is missing",
     "expected the number of piles"},
    {"pebbles", "1\n1\n1\n\n7\n", "TAK\n", "line 5: case 1: extra input after the last case",
     "extra input"},
    {"pebbles", "1\n2\n1 2 3\n", "TAK\n", "line 3: case 1: extra input after the last case",
     "extra input"},
    {"pebbles", "2\r\n1\r\n0\r\n3\r\n1 5 4\r\n", "NIE\n",
     "line 5: case 2: the piles must not decrease, but pile 3 is 4, after 5",
     "expected the next pile: ASCII digits, from 5 to"},
    {"pebbles", "1\n10000001\n", "", "piles must be a whole number from 0 to 10000000, not",
     "expected the next pile"},
    {"pebbles", "1\n1\n1000000000000000001\n", "", "0 to 10^18, not '1000000000000000001'",
     "expected the next pile"},
    {"pebbles", "1\n1\n18446744073709551617\n", "", "not '18446744073709551617'",
     "expected the next pile"},
    {"pebbles", "1\n1\n123456789012345678901234567890123456789012345\n", "", "678901...'",
     "expected the next pile"},
    {"pebbles", "1\n1\n-1\n", "", "not '-1'", "expected the next pile"},
    {"pebbles", "1\n1\n+\n", "", "not '+'", "expected the next pile"},
    {"pebbles", "1\n1\n1.5\n", "", "not '1.5'", "expected the next pile"},
    {"pebbles", "1\n1\n1,000\n", "", "not '1,000'; use digits alone", "expected the next pile"},
    {"pebbles", "1\n1\n1\x1B\uFF11\u3001\n", "", "'1\\x1B\\xEF\\xBC\\x91\\xE3\\x80\\x81'",
     "expected the next pile"},
    {"pebbles", "1\n1\n\xC0\xB1\n", "", "not '\\xC0\\xB1'", "expected the next pile"},
    {"coin-move", "2\n6 3 15\n7 4", "13\n", "line 3: case 2: S is missing", "expected S"},
    {"coin-move", "1\n0 3 15\n", "", "line 2: case 1: P must be a whole number from 1 to 10^18",
     "expected P"},
    {"coin-move", "1\n6 0 15\n", "", "K must be a whole number from 1 to 16, not '0'",
     "expected K"},
    {"coin-move", "1\n6 17 15\n", "", "K must be a whole number from 1 to 16, not '17'",
     "expected K"},
    {"coin-move", "1\n6 3 0\n", "", "S must be a whole number from 1 to 10^18, not '0'",
     "expected S"},
    {"coin-move", "1\n6 3 1e6\n", "", "not '1e6'", "expected S"},
};

static void each_refusal_names_its_place_and_keeps_the_answers(void **state) {
    for (size_t i = 0; i < COUNT(REFUSALS) * COUNT(PROGRAMS); i++) {
        const Refusal *refusal = &REFUSALS[i / COUNT(PROGRAMS)];
        setenv("GAME", refusal->game, 1);
        scratch_text("in", refusal->text);
        const Run *result = run("%s < $T/in", PROGRAMS[i % COUNT(PROGRAMS)]);
        assert_error(result, i % COUNT(PROGRAMS) == 0 ? refusal->error : refusal->submitted);
        assert_int_equal(count_of(result->err, "\n"), 1);
        assert_string_equal(result->out, refusal->answers);
    }
    assert_contains(run("echo 2 1 1 x | " NIMSOLVE " pebbles 2>&1")->out, "TAK\nnimsolve: ");
    assert_error(run("echo 1 2 5 4 | " NIMSOLVE " pebbles --explain"), "must not decrease");
    assert_error(run("echo 1 6 3 | " NIMSOLVE " coin-move --explain"), "S is missing");
}

static void nimsolve_refuses_a_case_that_both_wraps_and_shares_a_line(void **state) {
    const Refusal slips[] = {
        {"pebbles", "2\n2\n2 2 5\n1\n1\n", "", "runs from line 2 to the middle of line 3"},
        {"coin-move", "3\n6 3 15\n7 4\n2 6 5\n", "13\n", "line 3: case 2: a number is missing or"},
        {"coin-move", "2\n6 3 15 9\n7 4 5\n", "13\n", "runs from the middle of line 2 to line 3"},
    };
    for (size_t i = 0; i < COUNT(slips); i++) {
        scratch_text("in", slips[i].text);
        const Run *result = run(NIMSOLVE " %s $T/in", slips[i].game);
        assert_error(result, slips[i].error);
        assert_string_equal(result->out, slips[i].answers);
    }
}

static void one_question_may_be_typed_as_arguments(void **state) {
    assert_output(run(NIMSOLVE " coin-move 6 3 15"), "13\n");
    assert_output(run(NIMSOLVE " pebbles 2 2"), "NIE\n");
    assert_output(run(NIMSOLVE " pebbles 1 2 --explain 4"),
                  "TAK\n  the gaps within pairs XOR to 3: take 1 from pile 3, leaving 3\n");
    scratch_text("5", "1 2 7 7");
    assert_output(run("program=$(realpath " NIMSOLVE "); cd $T && \"$program\" pebbles 5"),
                  "NIE\n");
}

static void a_badly_typed_question_gets_no_answer(void **state) {
    const char *slips[][2] = {
        {"pebbles 5", "No such file or directory; a single argument always names a FILE"},
        {"pebbles a b", "give one FILE, or whole numbers from 0, not 'a'"},
        {"pebbles '1 2' 4", "not '1 2'"},
        {"pebbles 1 ''", "not ''"},
        {"pebbles 2 1", "must not decrease, but pile 2 is 1, after 2"},
        {"pebbles 1 2 --json", "unknown option '--json'"},
        {"coin-move 6 3", "give the three numbers P K S, not 2"},
        {"coin-move 1 6 3 15", "not 4"},
        {"coin-move 6 -3 15", "not '-3'"},
        {"coin-move 6 17 15", "K must be a whole number from 1 to 16, not '17'"},
    };
    for (size_t i = 0; i < COUNT(slips); i++) {
        const Run *result = run(NIMSOLVE " %s", slips[i][0]);
        assert_error(result, slips[i][1]);
        assert_string_equal(result->out, "");
    }
}

static void failed_reads_and_writes_are_errors(void **state) {
    assert_error(run(NIMSOLVE " pebbles $T/absent"), "absent: No such file");
    assert_error(run(NIMSOLVE " pebbles $T"), "Is a directory");
    assert_error(run(NIMSOLVE " nim 1 > /dev/full"), "cannot write the output: No space");
    assert_error(run("echo 1 1 1 | " NIMSOLVE " pebbles > /dev/full"), "output: No space");
    // The input never ends, so the program has to notice.
    const Run *result = run("{ echo 1000000000000000000; yes 1 1; } |"
                            "{ " NIMSOLVE " pebbles; echo status $? >&2; } | head -n 1");
    assert_contains(result->err, "cannot write the output: Broken pipe\nstatus 2\n");
}

static void an_answer_comes_before_the_next_case_is_typed(void **state) {
    assert_int_equal(mkfifo(scratch("answers"), 0600), 0);
    FILE *questions = popen("timeout 60 " NIMSOLVE " coin-move > $T/answers", "w");
    FILE *answers = fopen(scratch("answers"), "r");
    assert_true(questions != NULL && answers != NULL);
    char line[16];
    fputs("2\n6 3 15\n", questions);
    fflush(questions);
    assert_non_null(fgets(line, sizeof line, answers));
    assert_string_equal(line, "13\n");
    fputs("7 4 5\n", questions);
    assert_int_equal(pclose(questions), 0);
    fclose(answers);
}

// The line is shorter than the longest byte order mark, and the input stays open.
static void a_short_first_line_is_read_at_once(void **state) {
    assert_error(run("mkfifo $T/end; (echo x; cat $T/end) | { " NIMSOLVE
                     " nim; s=$?; : > $T/end; exit $s; }"),
                 "not 'x'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_white_space_parts_the_numbers),
        cmocka_unit_test(any_encoding_in_any_pieces),
        cmocka_unit_test(no_encoding_is_guessed),
        cmocka_unit_test(utf16_is_not_misread),
        cmocka_unit_test(nimsolve_refuses_a_case_that_both_wraps_and_shares_a_line),
        cmocka_unit_test(each_refusal_names_its_place_and_keeps_the_answers),
        cmocka_unit_test(one_question_may_be_typed_as_arguments),
        cmocka_unit_test(a_badly_typed_question_gets_no_answer),
        cmocka_unit_test(failed_reads_and_writes_are_errors),
        cmocka_unit_test(an_answer_comes_before_the_next_case_is_typed),
        cmocka_unit_test(a_short_first_line_is_read_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
