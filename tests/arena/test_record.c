// Recording and resuming.
#include "arena/record/record.h"
#include "support/arena.h"

#define PLAY MATCH "@sloppy:0.2 @random --seed 9 "

// Written by the first release. Never regenerate it: it stands for what users have stored.
#define STORED "tests/release/version-1.jsonl"

static void a_line_has_the_promised_fields(void **state) {
    const Run *result =
        run(MATCH "@perfect @textbook --heaps '2 1' --games 2 --lag 3 --record $T/a "
                  ">/dev/null; cat $T/a");
    assert_contains(
        result->out,
        "\n{\"version\":1,\"game\":2,\"heaps\":[2,1],\"first\":\"@textbook\","
        "\"second\":\"@perfect\",\"moves\":[{\"heap\":1,\"take\":1,\"ns\":3000000},"
        "{\"heap\":1,\"take\":1,\"ns\":3000000},{\"heap\":2,\"take\":1,\"ns\":3000000}],"
        "\"winner\":\"first\",\"reason\":\"last_stone\",");
}

static void a_record_is_never_overwritten(void **state) {
    scratch_text("notes", "precious");
    assert_error(run(PLAY "--record $T/notes"), "exists; add --resume");
    assert_error(run(PLAY "--record $T/notes --resume"), "line 1: not JSON Lines");
    assert_string_equal(run("cat $T/notes")->out, "precious");
    assert_error(run("flock $T/locked " PLAY "--record $T/locked"), "another match is writing");
}

static void resuming_from_any_cut_gives_the_unbroken_run(void **state) {
    const char *match = PLAY "--games 3 --jobs 1 --json --resume";
    g_autofree char *summary = g_strdup(run("%s --record $T/whole", match)->out);
    g_autofree char *whole = g_strdup(scratch_read("whole"));
    assert_int_equal(json_at(summary, "games"), 3);
    size_t line = strcspn(whole, "\n"), size = strlen(whole);
    size_t cuts[] = {0,        1,        5,         40,        line - 1, line,
                     line + 1, line + 2, line + 12, line + 13, size - 1, size};
    for (size_t i = 0; i < COUNT(cuts); i++) {
        scratch_write("cut", whole, cuts[i]);
        assert_output(run("%s --record $T/cut", match), summary);
        assert_string_equal(scratch_read("cut"), whole);
    }
}

static void resuming_after_kill_9_fills_the_gaps(void **state) {
    const char *match = MATCH SUBMITTED " @random --seed 2" NO_HURRY;
    pid_t arena = run_in_background("%s --record $T/killed --games 1000000 --jobs 3", match);
    await_lines("killed", 20);
    kill(arena, SIGKILL);
    await_exit(arena);
    assert_status(run("sed -i 3d $T/killed"), 0);
    int games = count_of(scratch_read("killed"), "\n") + 200;
    assert_status(run("%s --record $T/killed --games %d --resume", match, games), 0);
    assert_status(run("%s --record $T/unbroken --games %d", match, games), 0);
    assert_same_moves("killed", "unbroken");
}

static void other_settings_are_refused_and_nothing_is_cut(void **state) {
    assert_status(run(PLAY "--games 4 --record $T/b; printf '{\"vers' >> $T/b; cp $T/b $T/c"), 0);
    const char *cases[][2] = {
        {PLAY "--seed 8", "other settings (seed): 9"},
        {PLAY "--lag 1", "other settings (lag_ms)"},
        {PLAY "--time 999", "other settings (time_ms)"},
        {PLAY "--starts lost", "other settings (starts)"},
        {PLAY "--games 3", "game 4 is past --games 3"},
        {MATCH "@random @sloppy:0.2", "other settings (bots): match '@sloppy:0.2' '@random'"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_error(run("%s --record $T/b --resume", cases[i][0]), cases[i][1]);
        assert_status(run("cmp $T/b $T/c"), 0);
    }
    assert_error(run("sed -n '1p;1p' $T/b > $T/d; " PLAY "--record $T/d --resume"), "there twice");
    assert_error(run("head -n 2 $T/b | iconv -t UTF-16 > $T/d; " PLAY "--record $T/d --resume"),
                 "save it as UTF-8");
    assert_error(run("echo 1 2 > $T/s; " PLAY "--starts $T/s --record $T/e; echo 2 1 >> $T/s\n" PLAY
                     "--starts $T/s --record $T/e --resume"),
                 "other settings (starts)");
}

static void a_failed_write_is_an_error_and_can_be_resumed(void **state) {
    assert_error(run(PLAY "--record /dev/full"), "cannot write /dev/full: No space left");
    assert_error(run(PLAY "--record $T/absent/r"), "cannot write");
    assert_error(run("ulimit -f 8; " PLAY "--record $T/small --jobs 3"), "File too large");
    assert_status(run(PLAY "--record $T/small --resume"), 0);
    assert_int_equal(json_array_size(read_record("small")), 100);
    assert_error(run(PLAY "--record $T/closed >&-"), "cannot write the output");
    assert_int_equal(json_array_size(read_record("closed")), 100);
}

static void a_name_that_is_not_utf8_is_kept(void **state) {
    assert_status(run(MATCH "'" FAULTY "\377' @random --games 1 --record $T/f"), 0);
    assert_status(run(MATCH "'" FAULTY "\377' @random --games 2 --record $T/f --resume"), 0);
    const Run *result = run(ARENA "replay $T/f");
    assert_contains(result->out, "faulty_bot \\xff\n");
}

static void a_stored_record_still_resumes_to_the_same_games(void **state) {
    assert_status(run("cp " STORED " $T/stored && head -n 2 $T/stored > $T/g"), 0);
    assert_status(run(PLAY "--games 6 --lag 30 --time 300 --record $T/g --resume"), 0);
    assert_same_moves("g", "stored");
}

static void a_resumed_match_plays_the_games_that_were_planned(void **state) {
    assert_status(run(PLAY "--games 300 --jobs 1 --record $T/planned"), 0);
    assert_status(run("head -n 40 $T/planned > $T/part"), 0);
    assert_int_equal(json_at(run(ARENA "report $T/part --json")->out, "finished"), false);
    assert_int_equal(json_at(run(PLAY "--record $T/part --resume --json")->out, "games"), 300);
    assert_same_moves("part", "planned");

    assert_status(run(PLAY "--games 4 --record $T/few"), 0);
    assert_status(run(PLAY "--games 6 --record $T/few --resume"), 0);
    assert_int_equal(json_at(run(PLAY "--record $T/few --resume --json")->out, "games"), 6);
}

static void whatever_follows_the_last_game_is_cut(void **state) {
    assert_status(run(PLAY "--games 4 --jobs 1 --record $T/four"), 0);
    g_autofree char *whole = g_strdup(scratch_read("four"));
    size_t two_lines = (size_t)(strchr(strchr(whole, '\n') + 1, '\n') + 1 - whole);
    const struct {
        size_t kept, count;
        char byte;
    } tails[] = {{two_lines, 4096, 0},
                 {two_lines - 1, 3, 0},
                 {two_lines + 30, 2000000, 0},
                 {0, 512, 0},
                 {two_lines, 2, ' '}};
    for (size_t i = 0; i < COUNT(tails); i++) {
        char *bytes = g_malloc(tails[i].kept + tails[i].count);
        memcpy(bytes, whole, tails[i].kept);
        memset(bytes + tails[i].kept, tails[i].byte, tails[i].count);
        scratch_write("tail", bytes, tails[i].kept + tails[i].count);
        g_free(bytes);
        assert_status(run(PLAY "--games 4 --jobs 1 --record $T/tail --resume"), 0);
        assert_status(run("cmp $T/tail $T/four"), 0);
    }
}

static void games_after_nuls_are_never_cut(void **state) {
    assert_status(
        run(PLAY
            "--games 4 --record $T/holed && sed -i '3s/^/\\x00/' $T/holed && cp $T/holed $T/copy"),
        0);
    assert_error(run(PLAY "--record $T/holed --resume"), "line 3");
    assert_status(run("cmp $T/holed $T/copy"), 0);
}

static void a_game_counts_only_if_the_record_has_it(void **state) {
    const Run *result = run("ulimit -f 16; " PLAY "--record $T/limited --jobs 3 --json");
    assert_error(result, "File too large");
    assert_int_equal(json_at(result->out, "games"), json_array_size(read_record("limited")));
    result = run(PLAY "--record /dev/full --json");
    assert_error(result, "No space left");
    assert_string_equal(result->out, "");
}

static void a_forfeit_reads_back_as_the_bytes_that_the_bot_wrote(void **state) {
    static Game game = {.number = 1, .reason = REASON_CRASH, .forfeit.out = {5, "\\n\\x4"}};
    game.start = position_of("1");
    Stream *err = &game.forfeit.err;
    for (; err->length < STREAM_ROOM; err->length++)
        err->bytes[err->length] = (char)err->length;
    BotSpec bot = {0};
    Plan plan = {.bot_count = 2, .candidates = 2, .names = {"a", "b"}, .bots = {&bot, &bot}};
    g_autofree char *json = record_encode(&plan, &game);

    TextFile text;
    static RecordLine line;
    assert_true(text_file_open(&text, scratch_text("bytes", json)) && record_next(&text, &line));
    assert_memory_equal(&line.game.forfeit, &game.forfeit, sizeof game.forfeit);
    record_line_destroy(&line);
    text_file_close(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_has_the_promised_fields),
        cmocka_unit_test(a_record_is_never_overwritten),
        cmocka_unit_test(resuming_from_any_cut_gives_the_unbroken_run),
        cmocka_unit_test(resuming_after_kill_9_fills_the_gaps),
        cmocka_unit_test(other_settings_are_refused_and_nothing_is_cut),
        cmocka_unit_test(a_failed_write_is_an_error_and_can_be_resumed),
        cmocka_unit_test(a_name_that_is_not_utf8_is_kept),
        cmocka_unit_test(a_stored_record_still_resumes_to_the_same_games),
        cmocka_unit_test(a_resumed_match_plays_the_games_that_were_planned),
        cmocka_unit_test(whatever_follows_the_last_game_is_cut),
        cmocka_unit_test(games_after_nuls_are_never_cut),
        cmocka_unit_test(a_game_counts_only_if_the_record_has_it),
        cmocka_unit_test(a_forfeit_reads_back_as_the_bytes_that_the_bot_wrote),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
