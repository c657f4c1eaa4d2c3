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
    bool on_time = strcmp(reason, "timeout") == 0;
    const Run *result = game(mode, text, on_time ? "--time 400" : NO_HURRY);
    char expected[128];
    snprintf(expected, sizeof expected, "\"winner\":\"second\",\"reason\":\"%s\"", reason);
    assert_contains(result->out, expected);
    assert_contains(result->out, cause);
    return result;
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
    loses("hang", "", "timeout", "no reply within 400 ms; is a flush missing?");
    loses("suffix", "", "timeout", "stdout: \"REMOVE 1 1\"");
    loses("drip", "", "timeout", "no newline after its reply");
    loses("flood-stderr", "", "timeout", "a rather long one at that\\n");
    loses("deaf", "", "timeout", "no reply within");
}

static void the_clock_covers_the_whole_game(void **state) {
    const Run *result = run(MATCH "'" FAULTY "slow' @perfect --heaps '9 9' --games 1 --time 450");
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
    loses("die-at-start", "", "crash", "exited with status 3");
    loses("close-stdout", "", "crash", "closed its stdout");
}

static void no_handshake(void **state) {
    loses("greet", "ok", "no_handshake", "stdout: \"ok\\n\"");
    loses("greet", "OK ", "no_handshake", "is not OK");
    loses("mute", "", "no_handshake", "no reply within 3000 ms");
}

static void the_second_seat_forfeits_too(void **state) {
    const Run *result = run(MATCH "@perfect '" FAULTY "greet no' --games 3 --json");
    assert_int_equal(json_at(result->out, "bots.0.wins"), 3);
    assert_int_equal(json_at(result->out, "bots.1.forfeits.no_handshake"), 3);
    assert_int_equal(json_at(result->out, "bots.1.first_forfeits.no_handshake.game"), 1);
    assert_int_equal(json_at(result->out, "bots.0.forfeits.no_handshake"), 0);
}

static void of_two_bad_handshakes_the_first_seats_loses(void **state) {
    const Run *result = run(MATCH "'" FAULTY "greet no' '" FAULTY "die-at-start' --games 1 --json");
    assert_int_equal(json_at(result->out, "bots.0.forfeits.no_handshake"), 1);
    assert_int_equal(json_at(result->out, "bots.1.wins"), 1);
}

// The first seat says OK only after the second has.
static void bots_start_side_by_side(void **state) {
    const Run *result = run(MATCH "\"" FAULTY "await-file $T/said\" \"" FAULTY
                                  "note-pid $T/said\" --heaps 1 --games 1 --json");
    assert_int_equal(json_at(result->out, "bots.0.forfeits.no_handshake"), 0);
    assert_true(json_at(result->out, "bots.0.startup_ns.max") > 0);
    assert_true(json_at(result->out, "bots.1.startup_ns.max") > 0);
}

static void output_is_read_before_an_exit_is_judged(void **state) {
    const Run *result =
        run(MATCH "'" FAULTY "move-and-exit' '" FAULTY "move-and-exit' --heaps '1 1' --json");
    assert_int_equal(json_at(result->out, "bots.0.converted"), 50);
    assert_int_equal(json_at(result->out, "bots.0.forfeits.crash"), 0);
}

static void children_do_not_outlive_the_game(void **state) {
    char pids[256];
    snprintf(pids, sizeof pids, "%s", scratch("pids"));
    plays_on("child", pids);
    loses("child-then-die", pids, "crash", "exited with status 0");
    assert_int_equal(count_of(scratch_read("pids"), "\n"), 4);
    assert_all_end("pids");
}

static void an_interrupt_ends_every_bot_and_sums_up(void **state) {
    const int signals[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT(signals); i++) {
        remove(scratch("pids"));
        pid_t arena =
            run_in_background(MATCH "\"" FAULTY "child-then-hang $T/pids\" @perfect" NO_HURRY
                                    "--heaps '5 5' --jobs 2");
        await_lines("pids", 4);
        kill(arena, signals[i]);
        const Run *result = await_exit(arena);
        assert_all_end("pids");
        assert_status(result, 128 + signals[i]);
        assert_contains(result->out, "Stopped after 0 of 100 games");
        assert_contains(result->out, "won starts converted");
    }
}

static void the_judges_side_has_exact_bytes(void **state) {
    assert_status(
        run(MATCH "@perfect \"" FAULTY "note-input $T/input\" --heaps '1 2' --games 1 --lag 25"),
        0);
    assert_string_equal(scratch_read("input"),
                        "2\n1 2\nREADY SECOND\nOPP\nREMOVE 2 1 975\nTURN 1000 975\nFINISH\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(last_stone),
        cmocka_unit_test(timeout),
        cmocka_unit_test(the_clock_covers_the_whole_game),
        cmocka_unit_test(illegal_move),
        cmocka_unit_test(bad_output),
        cmocka_unit_test(the_longest_line),
        cmocka_unit_test(crash),
        cmocka_unit_test(no_handshake),
        cmocka_unit_test(the_second_seat_forfeits_too),
        cmocka_unit_test(of_two_bad_handshakes_the_first_seats_loses),
        cmocka_unit_test(bots_start_side_by_side),
        cmocka_unit_test(output_is_read_before_an_exit_is_judged),
        cmocka_unit_test(children_do_not_outlive_the_game),
        cmocka_unit_test(an_interrupt_ends_every_bot_and_sums_up),
        cmocka_unit_test(the_judges_side_has_exact_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
