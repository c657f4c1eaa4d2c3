// From a loss to its cause: replay, --only, --keep-logs and --fail-fast.
#include "support/arena.h"

#define GAME_WITH(moves, result)                                                                   \
    "{\"version\":1,\"game\":7,\"heaps\":[2,1],\"first\":\"a\\u001b\",\"second\":\"b\",\"moves\":" \
    "[" moves "]," result "}\n"
#define MOVE(heap, take) "{\"heap\":" #heap ",\"take\":" #take ",\"ns\":1500000}"
#define SECOND_WINS      "\"winner\":\"second\",\"reason\":\"last_stone\""

static void replay_marks_a_blunder_and_the_move_that_wins(void **state) {
    scratch_text("h", "\xEF\xBB\xBF\r\n" GAME_WITH(MOVE(1, 2) "," MOVE(2, 1), SECOND_WINS));
    const Run *result = run(ARENA "replay $T/h --game 7");
    assert_status(result, 0);
    assert_contains(result->out, "first  a\\x1b\n");
    assert_contains(result->out, "1. first takes 2 from heap 1 (1.500 ms)\n"
                                 "  heap  1   0 | xx\n"
                                 "  heap  2   1 | o\n"
                                 "  Blunder: taking 1 from heap 1 would have won.\n");
    assert_int_equal(count_of(result->out, "Blunder"), 1);
    assert_contains(result->out, "The second player wins: last_stone\n");
    assert_error(run(ARENA "replay $T/h --game 1"), "holds no game 1");
}

static void replay_shows_a_forfeit(void **state) {
    const Run *result = run(MATCH "'" FAULTY "abort' @random --games 1 --record $T/i" NO_HURRY
                                  ">/dev/null\n" ARENA "replay $T/i");
    assert_contains(result->out, "wins: crash (killed by signal 6");
    assert_contains(result->out, "stderr: \"\\x1b[31mboom\\n\"");
}

static void replay_shows_all_the_stderr_that_the_record_has(void **state) {
    assert_status(run(MATCH "'echo OK; seq 40 >&2' @random --games 1 --record $T/long" NO_HURRY),
                  0);
    g_autofree char *lines = g_strdup(run("seq -f '        %%g' 40")->out);
    assert_contains(run(ARENA "replay $T/long")->out, lines);
}

#define GAME_OF(heaps, moves)                                                                      \
    "{\"version\":1,\"game\":1,\"first\":\"a\",\"second\":\"b\",\"winner\":\"first\","             \
    "\"reason\":\"crash\",\"heaps\":" heaps ",\"moves\":" moves "}\n"

static void a_damaged_record_is_refused_with_its_line(void **state) {
    const char *cases[][2] = {
        {GAME_WITH(MOVE(1, 3), SECOND_WINS), "line 1: a move is malformed or illegal"},
        {GAME_WITH(MOVE(4294967297, 1), SECOND_WINS), "malformed or illegal"},
        {GAME_WITH(MOVE(1, 2), SECOND_WINS), "does not follow from the moves"},
        {GAME_WITH(MOVE(1, 1) "," MOVE(1, 1) "," MOVE(2, 1), SECOND_WINS), "does not follow"},
        {GAME_WITH("", "\"winner\":\"b\",\"reason\":\"crash\""), "unknown value"},
        {GAME_WITH("", "\"winner\":\"first\""), "not a game record: Object item not found: reason"},
        {GAME_OF("[101]", "[]"), "a heap must be a whole number"},
        {GAME_OF("[]", "[]"), "is not a list of heaps"},
        {GAME_OF("[1]", "{}"), "is not a list"},
        {"{\"version\":2}\n", "needs a newer nimarena"},
        {"[1]\n", "not a game record"},
        {"\n{\"version\":1,\n", "line 2: not JSON Lines"},
        {"{\"version\":1,", "torn line"},
        {"", "holds no game"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        scratch_text("j", cases[i][0]);
        assert_error(run(ARENA "replay $T/j"), cases[i][1]);
    }
}

static void replay_shows_the_clocks_and_can_be_brief(void **state) {
    scratch_text("h", GAME_WITH(MOVE(1, 2) "," MOVE(2, 1), SECOND_WINS));
    assert_contains(run(ARENA "replay $T/h")->out,
                    "Clocks left: first 998.500 ms, second 1000.000 ms\n");
    assert_contains(
        run(ARENA "replay $T/h --brief")->out,
        "1. first takes 2 from heap 1 (1.500 ms), leaving 0 1; 998.500 ms left.  Blunder: taking 1 from heap 1 would have won.\n"
        "2. second takes 1 from heap 2 (1.500 ms), leaving 0 0; 998.500 ms left.\n");
    assert_error(run(ARENA "replay $T/h --brief --stdin first"), "only one of");
    assert_error(run(ARENA "replay $T/h --stdin third"), "first or second");
    assert_error(run(ARENA "replay $T/h --seat first"), "--seat needs --transcript");
}

// What a log says that a seat was really sent.
static char *sent_to(const char *seat, const char *log) {
    g_autofree char *prefix = g_strdup_printf("%-6s > ", seat);
    GString *sent = g_string_new("");
    for (const char *line = log; *line != '\0'; line = strchr(line, '\n') + 1)
        if (g_str_has_prefix(line, prefix))
            g_string_append_len(sent, line + strlen(prefix),
                                strchr(line, '\n') + 1 - line - (gssize)strlen(prefix));
    return g_string_free(sent, FALSE);
}

static void stdin_is_what_the_seat_was_sent(void **state) {
    const char *bots[] = {SUBMITTED, FAULTY "abort", FAULTY "hang", FAULTY "slow"};
    const char *seats[] = {"first", "second"};
    for (size_t i = 0; i < COUNT(bots); i++) {
        remove(scratch("r"));
        assert_status(
            run(MATCH SUBMITTED
                " '%s' --heaps '9 9' --lag 7 --time 250 --games 1 --record $T/r --keep-logs $T",
                bots[i]),
            0);
        for (size_t seat = 0; seat < COUNT(seats); seat++) {
            g_autofree char *sent = sent_to(seats[seat], scratch_read("game-1.log"));
            assert_contains(sent, "2\n9 9\nREADY ");
            assert_output(run(ARENA "replay $T/r --stdin %s", seats[seat]), sent);
        }
    }
}

static void a_seat_that_forfeited_unasked_was_sent_no_turn(void **state) {
    const char *bots[] = {FAULTY "greet no", FAULTY "greet \"OK\nmore\""};
    for (size_t i = 0; i < COUNT(bots); i++) {
        remove(scratch("r"));
        assert_status(run(MATCH "'%s' @random --heaps 5 --games 1 --record $T/r", bots[i]), 0);
        assert_output(run(ARENA "replay $T/r --stdin first"), "1\n5\nREADY FIRST\n");
    }
}

static void check_takes_a_transcript(void **state) {
    assert_status(
        run(MATCH "@random " SUBMITTED " --heaps '9 8 7' --games 1 --record $T/t" NO_HURRY), 0);
    assert_status(run(ARENA "replay $T/t --transcript > $T/sample"), 0);
    assert_contains(scratch_read("sample"), "> READY SECOND\n< OK\n> OPP\n");
    assert_status(run(ARENA "check" NO_HURRY SUBMITTED " --transcript $T/sample"), 0);
    assert_contains(run(ARENA "replay $T/t --transcript --seat first")->out, "> READY FIRST\n");
    assert_contains(run(ARENA "replay $T/t --stdin first")->err, "your bot needs --stdin second");
    assert_string_equal(run(ARENA "replay $T/t --stdin second")->err, "");
}

static void stored_records_give_their_exchange(void **state) {
    assert_output(
        run(ARENA "replay tests/release/version-1.jsonl --game 6 --stdin second"),
        "2\n65 34\nREADY SECOND\nOPP\nREMOVE 2 12 270\nTURN 300 270\nOPP\nREMOVE 1 63 240\nTURN 270 240\nFINISH\n");
    assert_contains(run(ARENA "replay tests/release/version-1-forfeit.jsonl --transcript")->out,
                    "< OK\n> TURN 200000 200000\n# It forfeited by crash");
}

// Runs the first command that the summary gives after the heading.
static const Run *follow_advice(const Run *summary, const char *heading) {
    assert_contains(summary->out, heading);
    const char *line = strstr(summary->out, heading) + strlen(heading);
    g_autofree char *command = g_strndup(line, strcspn(line, "\n"));
    return run("%s", command);
}

static void a_summary_gives_commands_that_show_its_faults(void **state) {
    const char *runs[] = {
        MATCH "\"" FAULTY
              "plain \\\"it's\\\"\" @perfect --heaps '[4, 1]' --lag 2 --games 4" NO_HURRY,
        MATCH "@sloppy:0.5 @perfect --starts lost --record \"$T/my games\"",
        ARENA "tournament @sloppy:0.5 @textbook --against @perfect --games 20",
    };
    for (size_t i = 0; i < COUNT(runs); i++)
        assert_contains(follow_advice(run("%s", runs[i]), " blundered:\n")->out, "Blunder: taking");
    const Run *summary = run(MATCH "@perfect '" FAULTY "abort' --heaps '5 5'" NO_HURRY);
    assert_contains(follow_advice(summary, "B forfeited:\n")->out, "wins: crash");
}

static void a_command_asks_for_a_file_in_place_of_a_pipe(void **state) {
    const char *match = MATCH "@random @perfect --seed 1 --games 4";
    assert_contains(run("echo 30 40 | %s --starts /dev/stdin", match)->out,
                    " --starts YOUR_STARTS_FILE --seed 1 --only ");
    assert_contains(run("%s --record /dev/fd/3 3> $T/piped", match)->out, " --seed 1 --only ");
    assert_contains(run("cat $T/piped | " ARENA "report /dev/fd/3 3<&0")->out,
                    " replay YOUR_RECORD_FILE --game ");
}

static void only_plays_a_game_as_the_whole_run_does(void **state) {
    const char *commands[] = {"match @sloppy:0.3 " SUBMITTED, "tournament @sloppy:0.3 " SUBMITTED};
    for (size_t i = 0; i < COUNT(commands); i++) {
        assert_status(run("rm -f $T/all $T/one; " ARENA
                          "%s --seed 4 --games 12 --record $T/all" NO_HURRY,
                          commands[i]),
                      0);
        const Run *result =
            run(ARENA "%s --seed 4 --only 10 --record $T/one --json" NO_HURRY, commands[i]);
        assert_status(result, 0);
        assert_int_equal(json_at(result->out, "games"), 1);
        assert_true(
            same_game(json_find(read_record("one"), "0"), json_find(read_record("all"), "9")));
        assert_status(run(ARENA "%s --record $T/one --resume" NO_HURRY, commands[i]), 0);
    }
}

static void logs_keep_traffic_and_stderr_in_order(void **state) {
    assert_status(run(MATCH "'" FAULTY "debug' '" FAULTY
                            "abort' --heaps '1 1' --games 2 --keep-logs $T/new/logs" NO_HURRY),
                  0);
    assert_contains(
        scratch_read("new/logs/game-1.log"),
        "first  > TURN 200000 200000\nfirst  ! thinking\\x1b\nfirst  < REMOVE 1 1\nsecond > OPP\n");
    assert_contains(scratch_read("new/logs/game-2.log"), "first  ! \\x1b[31mboom\n");
    assert_contains(scratch_read("new/logs/game-2.log"), "second # wins: crash");
}

static void a_flood_of_stderr_is_capped_and_the_traffic_goes_on(void **state) {
    assert_status(run(MATCH
                      "'" FAULTY
                      "noisy' @perfect --heaps '3 3' --games 1 --keep-logs $T/noisy" NO_HURRY),
                  0);
    const char *log = scratch_read("noisy/game-1.log");
    assert_in_range(strlen(log), 1 << 18, 1 << 19);
    assert_int_equal(count_of(log, "the rest of its stderr is left out"), 1);
    assert_int_equal(count_of(log, "< REMOVE"), 3);
}

static void fail_fast_stops_at_the_first_forfeit(void **state) {
    scratch_text("starts", "2 2\n5 5\n3 3\n");
    const char *match =
        MATCH "'" FAULTY
              "die-on-heap 5' @perfect --starts $T/starts --fail-fast --jobs 1 --json" NO_HURRY;
    const Run *result = run("%s", match);
    assert_status(result, 1);
    assert_int_equal(json_at(result->out, "games"), 3);
    assert_status(run("%s --games 3", match), 1);
    assert_status(run("%s --games 2", match), 0);
}

static void suggested_commands_run_whatever_the_names(void **state) {
    assert_status(
        run("mkdir -p $T/dash/bin && cp " ARENA "$T/dash/bin && cp " FAULTY "$T/dash/bin/-bot"), 0);
    scratch_text("dash/-crash", "#!/bin/sh\necho OK\n");
    scratch_text("dash/--starts", "3 4\n");
    assert_status(run("cd $T/dash && chmod +x ./-crash && cp ./-crash ./--crash"), 0);
    const char *runs[] = {
        "match -- -crash @perfect",
        "match --starts=--starts -- '-bot abort' @perfect",
        "match --record=--games -- -crash @perfect",
        "tournament --against=--crash -- -crash @perfect",
    };
    for (size_t i = 0; i < COUNT(runs); i++) {
        const Run *result = run("cd $T/dash && PATH=$T/dash/bin:$PATH && nimarena %s > out && "
                                "grep '^ *nimarena ' out | sh -e",
                                runs[i]);
        assert_status(result, 0);
        assert_contains(result->out, "wins: crash");
    }
}

static void a_log_replaces_only_a_log_and_only_whole(void **state) {
    const char *match =
        MATCH "'" FAULTY "noisy' @perfect --heaps 1 --games 1 --keep-logs $T/kept" NO_HURRY;
    assert_status(run("mkdir $T/kept && echo mine > $T/kept/game-1.log"), 0);
    assert_error(run("%s", match), "would overwrite");
    assert_string_equal(scratch_read("kept/game-1.log"), "mine\n");

    scratch_text("kept/game-1.log", "first  # earlier\n");
    assert_error(run("ulimit -f 8; %s", match), "cannot write");
    assert_output(run("cat $T/kept/*"), "first  # earlier\n");
    assert_status(run("%s", match), 0);
    assert_contains(scratch_read("kept/game-1.log"), "first  # wins");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replay_marks_a_blunder_and_the_move_that_wins),
        cmocka_unit_test(replay_shows_a_forfeit),
        cmocka_unit_test(replay_shows_all_the_stderr_that_the_record_has),
        cmocka_unit_test(a_damaged_record_is_refused_with_its_line),
        cmocka_unit_test(replay_shows_the_clocks_and_can_be_brief),
        cmocka_unit_test(stdin_is_what_the_seat_was_sent),
        cmocka_unit_test(a_seat_that_forfeited_unasked_was_sent_no_turn),
        cmocka_unit_test(check_takes_a_transcript),
        cmocka_unit_test(stored_records_give_their_exchange),
        cmocka_unit_test(a_summary_gives_commands_that_show_its_faults),
        cmocka_unit_test(a_command_asks_for_a_file_in_place_of_a_pipe),
        cmocka_unit_test(only_plays_a_game_as_the_whole_run_does),
        cmocka_unit_test(logs_keep_traffic_and_stderr_in_order),
        cmocka_unit_test(a_flood_of_stderr_is_capped_and_the_traffic_goes_on),
        cmocka_unit_test(fail_fast_stops_at_the_first_forfeit),
        cmocka_unit_test(suggested_commands_run_whatever_the_names),
        cmocka_unit_test(a_log_replaces_only_a_log_and_only_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
