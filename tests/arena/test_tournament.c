// Tournaments as a user runs them, and reports from their records.
#include "arena/report/figures.h"
#include "support/arena.h"

#define TOURNAMENT  ARENA "tournament "
#define REPORT      ARENA "report "
#define SMALL_FIELD " --against @perfect --against @sloppy:0.05 --against @random "

static const char *text_at(json_t *root, const char *path) {
    return json_string_value(json_find(root, path));
}

static void real_bots_are_ranked_rightly(void **state) {
    assert_status(run("cp " SUBMITTED " $T/copy"), 0);
    const Run *result =
        run(TOURNAMENT "'" FAULTY "' " SUBMITTED
                       " @sloppy:0.2 $T/copy --games 60 --seed 1 --json" SMALL_FIELD NO_HURRY);
    json_auto_t *json = json_loads(result->out, 0, NULL);
    assert_int_equal(json_at(result->out, "games"), 60 * (6 + 4 * 3));
    assert_string_equal(text_at(json, "standings.0.name"), SUBMITTED);
    assert_string_equal(text_at(json, "standings.2.name"), "@sloppy:0.2");
    assert_string_equal(text_at(json, "standings.3.name"), FAULTY);
    assert_true(
        json_equal(json_find(json, "standings.0.score"), json_find(json, "standings.1.score")));
    for (size_t rank = 0; rank < 7; rank++) {
        json_t *row = json_array_get(json_find(json, "standings"), rank);
        assert_int_equal(json_is_true(json_find(row, "behind_leader")), rank == 2 || rank == 3);
        assert_int_equal(json_is_true(json_find(row, "field")), rank >= 4);
    }
    assert_contains(text_at(json, "verdict"),
                    "/copy: they had no blunder or forfeit, and cannot be told apart.");
}

static void a_record_cannot_make_the_arena_run_a_program(void **state) {
    const char *tournament = TOURNAMENT "@perfect @random --record $T/sent" NO_HURRY;
    assert_status(run("%s --games 1 --against \"" FAULTY "note-pid $T/ran\"", tournament), 0);
    remove(scratch("ran"));
    assert_error(run("%s --games 2 --resume", tournament), "--against '" FAULTY "note-pid ");
    assert_false(g_file_test(scratch("ran"), G_FILE_TEST_EXISTS));
}

static void elo_that_rounds_to_zero_has_no_sign(void **state) {
    Plan plan = {.bot_count = 2, .candidates = 2};
    g_autoptr(Stats) stats = stats_new(&plan);
    stats->bots[0].games = 1;
    Standing row = {.elo = -0.3, .elo_interval = {-0.5, 0.6}};
    assert_string_equal(figures_of_standing(stats, &row).elo.text, "0");
    assert_string_equal(figures_of_standing(stats, &row).elo_interval.text, "0 to +1");
}

static void intervals_lie_around_the_estimate_when_a_start_repeats(void **state) {
    const Run *result = run(
        TOURNAMENT "@perfect @sloppy:0.2 --heaps '2 2' --games 20000 --seed 1 --json" SMALL_FIELD);
    json_auto_t *json = json_loads(result->out, 0, NULL);
    const char *figures[][2] = {{"score", "score_interval"}, {"elo", "elo_interval"}};
    for (size_t rank = 0; rank < 4; rank++)
        for (size_t i = 0; i < COUNT(figures); i++) {
            json_t *row = json_array_get(json_find(json, "standings"), rank);
            double estimate = json_number_value(json_find(row, figures[i][0])), low, high;
            assert_int_equal(json_unpack(json_find(row, figures[i][1]), "[FF]", &low, &high), 0);
            assert_in_range(100 * (estimate - low) / (high - low), 30, 70);
        }
}

static void every_bot_meets_the_same_starts_and_the_same_luck(void **state) {
    assert_status(run(TOURNAMENT SUBMITTED
                      " @perfect --against @random --games 20 --record $T/luck" NO_HURRY),
                  0);
    json_t *games = read_record("luck");
    assert_int_equal(json_array_size(games), 60);
    for (size_t i = 0; i < 60; i += 3) {
        json_t *between = json_array_get(games, i), *a = json_array_get(games, i + 1),
               *b = json_array_get(games, i + 2);
        assert_string_equal(text_at(a, i % 2 == 0 ? "second" : "first"), "@random");
        assert_true(json_equal(json_find(between, "heaps"),
                               json_find(json_array_get(games, i / 6 * 6), "heaps")));
        json_object_set(b, "game", json_find(a, "game"));
        assert_true(same_game(a, b));
    }
}

static void columns_line_up_for_wide_names(void **state) {
    assert_status(run("cp " SUBMITTED " $T/님봇 && cp $T/님봇 $T/four"), 0);
    const Run *result =
        run("A=$(realpath " ARENA
            "); cd $T && \"$A\" tournament 님봇 four --against @random --games 2" NO_HURRY);
    assert_contains(result->out, " 1  님봇          -");
    assert_contains(result->out, " 2  four      50.0%");
}

static void a_killed_tournament_resumes_to_the_same_games(void **state) {
    const char *tournament = TOURNAMENT SUBMITTED " @sloppy:0.1" NO_HURRY;
    pid_t arena =
        run_in_background("%s --seed 3 --games 100000 --jobs 3 --record $T/killed", tournament);
    await_lines("killed", 20);
    kill(arena, SIGKILL);
    await_exit(arena);
    int rounds = count_of(scratch_read("killed"), "\n") / 13 + 10;
    assert_status(run("%s --games %d --record $T/killed --resume", tournament, rounds), 0);
    assert_status(run("%s --games %d --record $T/unbroken --seed 3", tournament, rounds), 0);
    assert_same_moves("killed", "unbroken");
    assert_error(run("%s --against @random --record $T/killed --resume", tournament),
                 "(bots): tournament '" SUBMITTED
                 "' '@sloppy:0.1' --against '@perfect' --against ");
    assert_error(run(MATCH SUBMITTED " @sloppy:0.1 --record $T/killed --resume" NO_HURRY),
                 "(bots)");
}

static void a_report_prints_what_the_run_printed(void **state) {
    const char *runs[] = {
        MATCH "'" FAULTY "die-on-heap 1' @random --games 41",
        TOURNAMENT "@textbook '" FAULTY "abort' --games 5 --lag 3",
        TOURNAMENT "@textbook @sloppy:0.1 --heaps '5 5'",
    };
    for (size_t i = 0; i < 2 * COUNT(runs); i++) {
        const char *form = i % 2 == 0 ? "" : "--json";
        remove(scratch("r"));
        const Run *result = run("%s --jobs 3 --record $T/r %s", runs[i / 2], form);
        assert_status(result, 0);
        g_autofree char *printed = g_strdup(result->out);
        assert_output(run(REPORT "$T/r %s", form), printed);
        assert_output(
            run("tac $T/r > $T/backwards && mv $T/backwards $T/r && " REPORT "$T/r %s", form),
            printed);
    }
}

static void a_bot_that_has_not_played_has_no_score(void **state) {
    const Run *result = run(TOURNAMENT "@perfect @textbook --against @random --seed 1 --only 1 "
                                       "--record $T/one > /dev/null && " REPORT "$T/one");
    assert_true(g_regex_match_simple("@random +- +- +- +- +0 +0 +- +field\n", result->out, 0, 0));
    json_auto_t *json = json_loads(run(REPORT "$T/one --json")->out, 0, NULL);
    const char *figures[] = {"score", "score_interval", "elo", "elo_interval"};
    for (size_t i = 0; i < COUNT(figures); i++) {
        assert_false(json_is_null(json_find(json_find(json, "standings.1"), figures[i])));
        assert_true(json_is_null(json_find(json_find(json, "standings.2"), figures[i])));
    }
}

static void stored_records_have_reports(void **state) {
    const Run *result = run(REPORT "tests/release/version-1.jsonl --json");
    assert_int_equal(json_at(result->out, "bots.0.wins"), 5);
    assert_int_equal(json_at(result->out, "bots.1.forfeits.timeout"), 1);
    assert_status(run(REPORT "tests/release/version-1-forfeit.jsonl --html $T/old.html"), 0);
    assert_contains(scratch_read("old.html"), "killed by signal 6");
}

static void what_cannot_be_played_or_reported_is_an_error(void **state) {
    assert_status(run(MATCH "@random @perfect --seed 1 --games 2 --record $T/a && " MATCH
                            "@random @perfect --seed 2 --record $T/b"),
                  0);
    scratch_text("empty", "");
    const char *cases[][2] = {
        {TOURNAMENT "@random", "two bots or more"},
        {TOURNAMENT "@random @random", "named twice"},
        {TOURNAMENT "@random @human", "only a match"},
        {TOURNAMENT "$(seq -f @sloppy:0.%g1 33)", "at most 32 bots"},
        {TOURNAMENT "@random @perfect --games 1000000000", "the limit is 1000000000"},
        {TOURNAMENT "@random false", "cannot start 'false'"},
        {REPORT "$T/empty", "holds no game"},
        {REPORT "$T/a --html $T/x --json", "not both"},
        {"cat $T/a $T/a | " REPORT "/dev/stdin", "line 3: game 1 is there twice"},
        {"cat $T/a $T/b | " REPORT "/dev/stdin", "line 3: it was made with other settings (seed)"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_error(run("%s", cases[i][0]), cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_bots_are_ranked_rightly),
        cmocka_unit_test(a_record_cannot_make_the_arena_run_a_program),
        cmocka_unit_test(elo_that_rounds_to_zero_has_no_sign),
        cmocka_unit_test(intervals_lie_around_the_estimate_when_a_start_repeats),
        cmocka_unit_test(every_bot_meets_the_same_starts_and_the_same_luck),
        cmocka_unit_test(columns_line_up_for_wide_names),
        cmocka_unit_test(a_killed_tournament_resumes_to_the_same_games),
        cmocka_unit_test(a_report_prints_what_the_run_printed),
        cmocka_unit_test(a_bot_that_has_not_played_has_no_score),
        cmocka_unit_test(stored_records_have_reports),
        cmocka_unit_test(what_cannot_be_played_or_reported_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
