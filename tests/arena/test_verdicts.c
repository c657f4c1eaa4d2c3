// Each reason for which a game ends, and each misbehaviour, with a real process.
#include "support/arena.h"

// One game from 3 4 with the faulty_bot first. Leaves the summary and then the record on stdout.
static const Run *game(const char *mode, const char *text, const char *clock) {
    setenv("TEXT", text, 1);
    const Run *result = run("rm -f $T/r; " MATCH "'exec " FAULTY "%s \"$TEXT\"' @perfect --games 1 "
                            "--heaps '3 4' --record $T/r %s && cat $T/r",
                            mode, clock);
    assert_status(result, 0);
    return result;
}

static const Run *loses(const char *mode, const char *text, const char *reason, const char *cause) {
    const Run *result = game(mode, text, NO_HURRY);
    char expected[128];
    snprintf(expected, sizeof expected, "\"winner\":\"second\",\"reason\":\"%s\"", reason);
    assert_contains(result->out, expected);
    assert_contains(result->out, cause);
    return result;
}

static void times_out(const char *mode, const char *cause) {
    const Run *result = NULL;
    for (int ms = FIRST_LIMIT_MS; ms < LAST_LIMIT_MS; ms *= 2) {
        g_autofree char *clock = g_strdup_printf(NO_HURRY "--time %d", ms);
        result = game(mode, "", clock);
        assert_contains(result->out, "\"winner\":\"second\",\"reason\":\"timeout\"");
        if (strstr(result->out, cause) != NULL)
            return;
    }
    assert_contains(result->out, cause);
}

static void plays_on(const char *mode, const char *text) {
    assert_contains(game(mode, text, NO_HURRY)->out, "\"reason\":\"last_stone\"");
}

static void last_stone(void **state) {
    plays_on("plain", "");
    plays_on("suffix", "\r\n");
    plays_on("noisy", "");
    plays_on("ignore-finish", "");
    plays_on("goodbye", "");
}

static void timeout(void **state) {
    times_out("hang",
              " ms: it is waiting for input, so it has not flushed its reply, or it expects");
    times_out("no-flush-of-moves", "it has not flushed its reply");
    times_out("suffix", "it has not written the newline, or has not flushed it\n"
                        "      stdout: \"REMOVE 1 1\"");
}

static void the_clock_covers_the_whole_game(void **state) {
    const Run *result = run(MATCH "'" FAULTY "slow' @perfect --heaps '9 9' --games 1 --time 250");
    assert_contains(result->out, "A forfeited 1 by timeout");
}

static void illegal_move(void **state) {
    loses("reply", "REMOVE 1 4\n", "illegal_move", "no such take: heap 1 holds 3");
    loses("reply", "REMOVE 1 0\n", "illegal_move", "no such take");
    loses("reply", "REMOVE 1 -1\n", "illegal_move", "no such take");
    loses("reply", "REMOVE 1 4294967297\n", "illegal_move", "no such take");
    loses("reply", "REMOVE 0 1\n", "illegal_move", "no such heap: they are numbered 1 to 2");
    loses("reply", "REMOVE 3 1\n", "illegal_move", "no such heap");
    loses("reply", "REMOVE -99999999999999999999 1\n", "illegal_move", "no such heap");
}

static void bad_output(void **state) {
    const char *replies[] = {"REMOVE 1 1 \n", " REMOVE 1 1\n",    "REMOVE  1 1\n", "remove 1 1\n",
                             "REMOVE 1\n",    "REMOVE 1 1 1\n",   "REMOVE 01 1\n", "REMOVE +1 1\n",
                             "REMOVE 1\t1\n", "REMOVE 1 1\r\r\n", "PASS\n",        "\n",
                             "REMOVE 1 \n",   "REMOVE 1 x\n"};
    for (size_t i = 0; i < COUNT(replies); i++)
        loses("reply", replies[i], "bad_output", "is not exactly");
    loses("reply", "\033[2J\xFF 한\n", "bad_output", "stdout: \"\\x1b[2J\\xff 한\\n\"");
    loses("suffix", "\ndebug\n", "bad_output", "stdout: \"debug\\n\"");
    loses("greet", "OK\nhello", "bad_output", "nothing asked for");
    loses("flood-stdout", "", "bad_output", "a line of over 4096 bytes");
}

static void only_another_word_draws_the_hint_at_the_arenas(void **state) {
    const char *hint = "; if the judge really wants that form, correct src/common/protocol.h";
    loses("reply", "TAKE 1 3\n", "bad_output", hint);
    loses("reply", "1 3\r\n", "bad_output", hint);
    loses("greet", "READY", "no_handshake", hint);
    assert_lacks(loses("reply", "REMOVE 01 1\n", "bad_output", "not exactly")->out, hint);
    assert_lacks(loses("reply", "heap 1\n", "bad_output", "not exactly")->out, hint);
    assert_lacks(loses("greet", "heaps: 3 4", "no_handshake", "is not OK")->out, hint);
}

static void the_longest_line(void **state) {
    char line[4100];
    snprintf(line, sizeof line, "%4096s\r\n", "x");
    loses("reply", line, "bad_output", "is not exactly");
    snprintf(line, sizeof line, "%4097s\n", "x");
    loses("reply", line, "bad_output", "a line of over 4096 bytes");
}

static void crash(void **state) {
    const Run *result = loses("abort", "", "crash", "killed by signal 6");
    assert_contains(result->out, "stderr: \"\\x1b[31mboom\\n\"");
    loses("exit", "", "crash", "exited with status 0");
    loses("exit", "127", "crash", "exited with status 127");
    loses("die-on-heap", "3", "crash", "exited with status 3");
    loses("close-stdout", "", "crash", "closed its stdout");
}

static void no_handshake(void **state) {
    loses("greet", "ok", "no_handshake", "stdout: \"ok\\n\"");
    loses("greet", "OK ", "no_handshake", "is not OK");
}

static void the_second_seat_forfeits_too(void **state) {
    const Run *result = run(MATCH "@perfect '" FAULTY "greet no' --games 3 --json");
    assert_int_equal(json_at(result->out, "bots.0.wins"), 3);
    assert_int_equal(json_at(result->out, "bots.1.forfeits.no_handshake"), 3);
    assert_int_equal(json_at(result->out, "bots.1.first_forfeits.no_handshake.game"), 1);
    assert_int_equal(json_at(result->out, "bots.0.forfeits.no_handshake"), 0);
}

static void of_two_bad_handshakes_the_first_seats_loses(void **state) {
    const Run *result =
        run(MATCH "'" FAULTY "greet no' '" FAULTY "abort-at-start' --games 1 --json");
    assert_int_equal(json_at(result->out, "bots.0.forfeits.no_handshake"), 1);
    assert_int_equal(json_at(result->out, "bots.1.wins"), 1);
}

// The first seat says OK only after the second has.
static void bots_start_side_by_side(void **state) {
    const Run *result = run(MATCH "\"" FAULTY "await-file $T/said\" \"" FAULTY
                                  "note-pid $T/said\" --heaps 1 --games 1 --json" NO_HURRY);
    assert_int_equal(json_at(result->out, "bots.0.forfeits.no_handshake"), 0);
    assert_true(json_at(result->out, "bots.0.startup_ns.max") > 0);
    assert_true(json_at(result->out, "bots.1.startup_ns.max") > 0);
}

static void output_is_read_before_an_exit_is_judged(void **state) {
    const Run *result = run(MATCH "'" FAULTY "move-and-exit' '" FAULTY
                                  "move-and-exit' --heaps '1 1' --json" NO_HURRY);
    assert_int_equal(json_at(result->out, "bots.0.converted"), 50);
    assert_int_equal(json_at(result->out, "bots.0.forfeits.crash"), 0);
}

static void the_judges_side_has_exact_bytes(void **state) {
    assert_status(run(MATCH "@perfect \"" FAULTY
                            "note-input $T/input\" --heaps '1 2' --games 1 --lag 25" NO_HURRY),
                  0);
    assert_string_equal(
        scratch_read("input"),
        "2\n1 2\nREADY SECOND\nOPP\nREMOVE 2 1 199975\nTURN 200000 199975\nFINISH\n");
}

static void children_do_not_outlive_the_game(void **state) {
    char pids[256];
    snprintf(pids, sizeof pids, "%s", scratch("pids"));
    plays_on("child", pids);
    loses("child-then-die", pids, "crash", "exited with status 0");
    assert_int_equal(count_of(scratch_read("pids"), "\n"), 4);
    assert_all_end("pids");
}

static void a_spent_clock_is_not_put_down_to_flushing(void **state) {
    const Run *result =
        run(MATCH "'" FAULTY "' @perfect --heaps '50 50' --games 1 --lag 70000" NO_HURRY);
    assert_contains(result->out, "the rest was spent over 2 moves");
    assert_lacks(result->out, "flush");
    result = run(MATCH "'" FAULTY "slow' @perfect --games 1 --time 1000 --lag 990");
    assert_contains(result->out, "its clock ran out");
}

// The gate opens only once the noisy bot has written all its stderr.
static void stderr_is_drained_while_the_opponent_thinks(void **state) {
    scratch_text("gate", "");
    const Run *result = run(MATCH "\"" FAULTY "noisy-after $T/gate\" \"" FAULTY
                                  "gated $T/gate\" --heaps '1 1' --games 1 --json" NO_HURRY);
    assert_int_equal(json_at(result->out, "bots.1.wins"), 1);
}

static void stderr_is_drained_while_a_human_thinks(void **state) {
    scratch_text("gate", "");
    const Run *result =
        run("(echo TURN | " FAULTY "gated $T/gate >/dev/null; echo 2 1) | " MATCH "\"" FAULTY
            "noisy-after $T/gate\" @human --heaps '1 1' --games 1" NO_HURRY);
    assert_contains(result->out, "@human wins");
}

static void long_stderr_keeps_both_ends_and_shows_as_lines(void **state) {
    const Run *result =
        run(MATCH "tests/bots/traceback_bot.py @perfect --games 1 --record $T/long" NO_HURRY);
    assert_contains(result->out, "stderr:\n        the very first line\n");
    assert_contains(result->out, "line\n        [... lines left out ...]\n");
    assert_in_range(count_of(result->out, "a debugging line"), 7, 9);
    assert_contains(result->out, "\n        KeyError: 'root cause'\n");
    assert_contains(result->out, "\n        ValueError: last \\\\n words\n");
    const char *kept = json_string_value(json_find(read_record("long"), "0.forfeit.stderr"));
    assert_true(g_str_has_prefix(kept, "the very first line\\n"));
    assert_contains(kept, " bytes left out ...]");
    assert_true(g_str_has_suffix(kept, "words\\n"));
    assert_in_range(strlen(kept), 8192, 9000);
}

// The late bot starts first, and says OK only once the mute one has waited out the usual limit.
static void ready_time_moves_the_handshakes_limit(void **state) {
    scratch_text("late", "");
    pid_t late = run_in_background(MATCH "\"echo >> $T/late; exec " FAULTY "await-file $T/go\" "
                                         "@perfect --heaps 1 --games 1 --json" NO_HURRY);
    await_lines("late", 1);
    const Run *result = game("mute", "", "");
    assert_contains(result->out, "\"winner\":\"second\",\"reason\":\"no_handshake\"");
    assert_contains(result->out, "no reply within 3000 ms");
    scratch_text("go", "");
    assert_int_equal(json_at(await_exit(late)->out, "bots.0.wins"), 1);
    assert_contains(game("mute", "", "--ready-time 50")->out, "no reply within 50 ms");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(last_stone),
        cmocka_unit_test(timeout),
        cmocka_unit_test(the_clock_covers_the_whole_game),
        cmocka_unit_test(illegal_move),
        cmocka_unit_test(bad_output),
        cmocka_unit_test(only_another_word_draws_the_hint_at_the_arenas),
        cmocka_unit_test(the_longest_line),
        cmocka_unit_test(crash),
        cmocka_unit_test(no_handshake),
        cmocka_unit_test(the_second_seat_forfeits_too),
        cmocka_unit_test(of_two_bad_handshakes_the_first_seats_loses),
        cmocka_unit_test(bots_start_side_by_side),
        cmocka_unit_test(output_is_read_before_an_exit_is_judged),
        cmocka_unit_test(the_judges_side_has_exact_bytes),
        cmocka_unit_test(children_do_not_outlive_the_game),
        cmocka_unit_test(a_spent_clock_is_not_put_down_to_flushing),
        cmocka_unit_test(stderr_is_drained_while_the_opponent_thinks),
        cmocka_unit_test(stderr_is_drained_while_a_human_thinks),
        cmocka_unit_test(long_stderr_keeps_both_ends_and_shows_as_lines),
        cmocka_unit_test(ready_time_moves_the_handshakes_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
