#include "support/arena.h"

#define CHECK ARENA "check" NO_HURRY

// Runs the command with which a check ends.
static const Run *see_again(const Run *result) {
    const char *heading = "To see it again:\n";
    assert_contains(result->out, heading);
    g_autofree char *command = g_strdup(strstr(result->out, heading) + strlen(heading));
    assert_int_equal(count_of(command, "\n"), 1);
    return run("%s", g_strchomp(command));
}

static void the_submission_passes_everything(void **state) {
    const Run *result = run(CHECK SUBMITTED);
    assert_status(result, 0);
    assert_string_equal(result->out, "43 passed, 0 failed, 0 with advice\n\nNo fault was found.\n");
}

static void dialects_and_poor_play_are_only_advice(void **state) {
    const Run *result = run(CHECK FAULTY);
    assert_status(result, 0);
    assert_contains(result->out, "advice  passes when no stone is left: expected \"PASS\", got");
    assert_contains(result->out, "advice  keeps every won position won: from 100 it took 1 from "
                                 "heap 1, not 100 from heap 1\n");
    assert_contains(result->out, "advice  lasts longest when lost: from ");
    assert_lacks(result->out, "takes CRLF");
    assert_contains(result->out, "it loses won games: from 100 it took 1");
    assert_contains(see_again(result)->out, "Blunder: taking 100 from heap 1 would have won");
}

static void the_first_fault_is_named_and_can_be_seen_again(void **state) {
    const char *cases[][3] = {
        {"suffix \" \n\"", "its reply is not exactly", "stdout: \"REMOVE 1 1 \\n\""},
        {"reply \"TAKE 1 1\n\"", "correct src/common/protocol.h", "Write nothing to stdout but"},
        {"reply \"REMOVE 0 1\n\"", "no such heap", "the heap, counted from 1"},
        {"reply \"REMOVE 1 0\n\"", "no such take", "at least one stone"},
        {"reply \"REMOVE 1 1\n\"", "heap 1 holds 0", "your bot took 0 and its opponent 1"},
        {"swap", "no such take", "With its two numbers swapped"},
        {"abort", "stderr: \"\\x1b[31mboom\\n\"", "-fsanitize"},
        {"exit 127", "exited with status 127", "last sent: \"TURN "},
        {"exit 126", "exited with status 126", "until it reads FINISH"},
        {"die-on-heap 1", "exited with status 3", "last sent: \"1\\n1\\nREADY FIRST\\n\""},
        {"exit-badly", "exited with status 1", "FAIL    exits with status 0 on FINISH\n"},
        {"goodbye", "output that nothing asked for", "On FINISH, write nothing more"},
        {"suffix \"\nthinking\n\"", "output that nothing asked for", "goes to stderr"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        setenv("MODE", cases[i][0], 1);
        const Run *result = run(CHECK "'eval \"exec " FAULTY "$MODE\"'");
        assert_status(result, 1);
        assert_int_equal(count_of(result->out, "FAIL"), 1);
        assert_contains(result->out, cases[i][1]);
        assert_contains(result->out, cases[i][2]);
        assert_lacks(result->out, "too slow");
        assert_contains(see_again(result)->out, cases[i][1]);
    }
}

static void an_illegal_move_is_shown_with_its_position(void **state) {
    const Run *result = run(CHECK "'" FAULTY "forget-own-moves'");
    assert_status(result, 1);
    assert_in_range(count_of(result->out, "\n"), 1, 12);
    assert_contains(result->out, "FAIL    plays first from 4 7 6 against @perfect: illegal_move\n");
    assert_contains(result->out, "      position: 0 6 6, after your bot took 1 from heap 1 and ");
    assert_contains(result->out,
                    "      stdout: \"REMOVE 1 1\\n\"\n"
                    "      fault: no such take: heap 1 holds 0\n"
                    "Heap 1 began with 4, of which your bot took 2 and its opponent 2.\n"
                    "So it is empty");
    assert_lacks(result->out, "loses won games");
    assert_contains(see_again(result)->out, "illegal_move (no such take: heap 1 holds 0)");
}

static void a_wrong_greeting_is_not_buried_under_an_error_at_the_end_of_input(void **state) {
    scratch_text("prompts.py", "print('heaps?', flush=True)\n"
                               "while input() != 'FINISH':\n"
                               "    pass\n");
    const Run *result = run(CHECK "$T/prompts.py");
    assert_contains(result->out,
                    "stdout: \"heaps?\\n\"\n      fault: its reply to READY is not OK");
}

static void a_fault_that_does_not_repeat_is_said_to_be_one(void **state) {
    const Run *result = run(CHECK "'mkdir $T/flaky 2>&- && exec " FAULTY "abort; exec " FAULTY "'");
    assert_status(result, 1);
    assert_contains(result->out, "It does not fail this test every time");
}

// `option` sets the limit that is to run out.
static void runs_out(const char *arguments, const char *option, const char *cause) {
    const Run *result = NULL;
    for (int ms = FIRST_LIMIT_MS; ms < LAST_LIMIT_MS; ms *= 2) {
        result = run(CHECK "%s %s %d", arguments, option, ms);
        assert_status(result, 1);
        if (strstr(result->out, cause) != NULL)
            return;
    }
    assert_contains(result->out, cause);
}

static void a_missing_flush_is_named(void **state) {
    scratch_text("forgets.py", "import sys\n"
                               "for line in sys.stdin:\n"
                               "    if line.startswith('READY'):\n"
                               "        print('OK')\n");
    runs_out("$T/forgets.py", "--ready-time", "it has not flushed its reply");
    runs_out("'" FAULTY "no-flush-of-moves'", "--time", "it has not flushed its reply");
}

static void a_limit_that_runs_out_names_its_likely_cause(void **state) {
    runs_out("'" FAULTY "suffix'", "--time", "fault: no newline after its reply");
    runs_out("'" FAULTY "ignore-finish-in-probe'", "--time", "fault: still running after ");
    runs_out("'" FAULTY "hang-on-heap 100'", "--time", "from 100 against @perfect: timeout\n");
    runs_out("'" FAULTY "mute-first-on-heap 100'", "--ready-time",
             "100 against @perfect: no_handshake\n");
}

static void the_limits_are_the_judges(void **state) {
    const Run *result = run(ARENA "check '" FAULTY "abort' --ready-time 200000");
    assert_contains(result->out, "last sent: \"TURN 1000 1000\\n\"");
}

// The bot dies in the probe that sends READY before the heaps.
static void advice_shows_the_last_line_of_stderr(void **state) {
    const Run *result = run(CHECK "'" FAULTY "heaps-first'");
    assert_status(result, 0);
    assert_contains(result->out, "advice  takes the heaps after READY: exited with status 1\n"
                                 "      stderr ends: \"no \\x1b[1mheaps\"\n");
    assert_int_equal(count_of(result->out, "stderr"), 1);
}

static void what_cannot_be_checked_is_an_error(void **state) {
    assert_error(run(CHECK "@perfect"), "check needs a program");
    assert_error(run(CHECK "no-such-bot"), "cannot start");
    assert_error(run(CHECK "'python3 absent.py'"), "No such file");
    assert_error(run("PATH=/absent " CHECK SUBMITTED ".cpp"), "cannot run g++");
    assert_error(run("TMPDIR=/absent " CHECK SUBMITTED ".cpp"), "cannot create a temporary file");
    assert_error(run("ulimit -n 7; " CHECK SUBMITTED), "Too many open files");
    assert_error(run(CHECK "'no-such-bot | cat; exit 127'"), "cannot start");
}

static void an_interrupt_ends_the_check(void **state) {
    pid_t arena = run_in_background(CHECK "\"" FAULTY "child-then-hang $T/pids\"");
    await_lines("pids", 2);
    kill(arena, SIGTERM);
    const Run *result = await_exit(arena);
    assert_status(result, 143);
    assert_contains(result->out, "the rest were not run");
}

static const Run *against(const char *transcript) {
    scratch_text("sample", transcript);
    return run(CHECK SUBMITTED " --transcript $T/sample");
}

#define OPENING "> 2\n> 2 1\n> READY FIRST\n< OK\n> TURN 1000 1000\n"

static void a_transcript_that_matches(void **state) {
    const Run *result = against("\xEF\xBB\xBF# from the page\r\n\r\n" OPENING "    <REMOVE\u00A0"
                                "1 1 \r\n> FINISH");
    assert_status(result, 0);
    assert_contains(result->out, "(2 compared)");
}

static void a_transcript_shows_the_first_reply_that_differs(void **state) {
    const Run *result = against(OPENING "< TAKE 1 1\n> TURN 9 9\n< TAKE 2 1\n");
    assert_status(result, 1);
    assert_contains(result->out, "FAIL    line 6: expected \"TAKE 1 1\", got \"REMOVE 1 1\"\n");
    assert_contains(against(OPENING "< REMOVE 1 2\n")->out, "the same form, but another move");
    assert_contains(against(OPENING)->out, "after the last line: output that nothing asked for");
    assert_contains(against("> 2\n> 2 1\n> READY\n< OK\n> GO\n> FINISH\n< REMOVE 1 1\n")->out,
                    "line 4: skipped an unknown command");
}

static void a_bad_transcript_is_an_error(void **state) {
    assert_error(against(OPENING "REMOVE 1 1\n"), "line 6: a line starts with >");
    assert_error(against("> 1\n"), "no reply to compare");
    assert_error(run("yes '< OK' | " CHECK SUBMITTED " --transcript /dev/stdin"), "more than 2000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_submission_passes_everything),
        cmocka_unit_test(dialects_and_poor_play_are_only_advice),
        cmocka_unit_test(the_first_fault_is_named_and_can_be_seen_again),
        cmocka_unit_test(an_illegal_move_is_shown_with_its_position),
        cmocka_unit_test(a_wrong_greeting_is_not_buried_under_an_error_at_the_end_of_input),
        cmocka_unit_test(a_fault_that_does_not_repeat_is_said_to_be_one),
        cmocka_unit_test(a_missing_flush_is_named),
        cmocka_unit_test(the_limits_are_the_judges),
        cmocka_unit_test(a_limit_that_runs_out_names_its_likely_cause),
        cmocka_unit_test(advice_shows_the_last_line_of_stderr),
        cmocka_unit_test(what_cannot_be_checked_is_an_error),
        cmocka_unit_test(an_interrupt_ends_the_check),
        cmocka_unit_test(a_transcript_that_matches),
        cmocka_unit_test(a_transcript_shows_the_first_reply_that_differs),
        cmocka_unit_test(a_bad_transcript_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
