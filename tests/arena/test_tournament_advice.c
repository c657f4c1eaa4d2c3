// The last line of a tournament: which bot to submit, and what to do next.
#include "support/arena.h"

#define TOURNAMENT  ARENA "tournament "
#define REPORT      ARENA "report "
#define SMALL_FIELD " --against @perfect --against @sloppy:0.05 --against @random "
#define TOO_FEW     "The starts are too few: run it again with --games 100\\."
#define NO_RECORD                                                                                  \
    "The run is unfinished, and has no record to resume: run it again\\. "                         \
    "Add --record FILE to keep its games\\."
#define BEHIND " could be stronger: it is behind the built-in @perfect\\."
#define CHECK  " Before you upload, run: " ARENA "check "

static void assert_answer(const Run *result, const char *pattern) {
    g_autofree char *last_line = g_strdup_printf("\n%s\n$", pattern);
    if (!g_regex_match_simple(last_line, result->out, G_REGEX_DOLLAR_ENDONLY, 0))
        fail_msg("expected the last line \"%s\" in:\n%s", pattern, result->out);
}

static void the_last_line_is_the_answer_and_owns_up_to_faults(void **state) {
    const Run *result = run(TOURNAMENT "@random @perfect --seed 1");
    assert_answer(result, "Submit @perfect: it is clearly ahead\\.");
    assert_contains(result->out, "bots 2, field 4, pairings 9, games 900");
    assert_answer(run(TOURNAMENT "@random @perfect --seed 1 --lag 150"),
                  "Submit @perfect: it is clearly ahead, but it forfeited \\d+ games\\.");
    assert_answer(run(TOURNAMENT "@sloppy:0.3 @random --games 60 --seed 1"),
                  "Submit @sloppy:0.3: it is clearly ahead, but it made \\d+ blunders\\.");
    assert_answer(run(TOURNAMENT "@random @perfect false"),
                  "There is no answer, since false has not played\\. " NO_RECORD);
}

static void faults_decide_and_the_answer_says_if_the_starts_are_few(void **state) {
    scratch_text("starts", "3 1 4\n5 5\n2 7\n1 2 3\n");
    assert_answer(
        run(TOURNAMENT "'" FAULTY "abort' " SUBMITTED " --starts $T/starts" SMALL_FIELD NO_HURRY),
        "Submit .*/main: it had no blunder or forfeit on the starts given, "
        "while .*faulty_bot abort forfeited 32 games\\. The starts are too few: .* --starts\\." CHECK
            SUBMITTED);
    assert_answer(run(TOURNAMENT "@sloppy:0.01 @perfect --games 20 --seed 1" SMALL_FIELD),
                  "Submit @perfect: it had no blunder or forfeit, "
                  "while @sloppy:0.01 made 2 blunders\\.");
    assert_answer(run(TOURNAMENT "@random @perfect @sloppy:0.5 @textbook --games 6 --seed 1"),
                  "Submit @perfect or @textbook: they had no blunder or forfeit, "
                  "while @\\S+ made \\d+ blunders, and @\\S+ made \\d+ blunders\\. " TOO_FEW);
    assert_answer(
        run(TOURNAMENT "@random @sloppy:0.5 @textbook --against @perfect --games 2 --seed 1"),
        "Submit @sloppy:0.5 or @textbook: they had no blunder .*\\. " TOO_FEW);
}

static void where_faults_do_not_decide_the_answer_says_what_to_do(void **state) {
    assert_answer(run(TOURNAMENT "@perfect @textbook --games 10 --seed 1"),
                  "Submit @perfect or @textbook: .*, and cannot be told apart\\. " TOO_FEW);
    assert_answer(run(TOURNAMENT "@perfect @textbook --against @perfect --heaps '2 2'"),
                  ".* on the starts given, .* --games 100, and without --heaps or --starts\\.");
    assert_answer(run(TOURNAMENT "@perfect @textbook --against @perfect --games 12"),
                  "Submit @perfect or @textbook: they had no blunder or forfeit, "
                  "and cannot be told apart\\.");
    assert_answer(run(TOURNAMENT "@sloppy:0.1 @sloppy:0.11 --games 40 --seed 1"),
                  "Fix (@\\S+) first, and then submit it: the best bots cannot be told apart, "
                  "but \\1 made \\d+ blunders, and @\\S+ made \\d+ blunders\\.");
    assert_answer(run(TOURNAMENT "@sloppy:0.3 @sloppy:0.31 --seed 1 --lag 100"),
                  ".* cannot be told apart, but @\\S+ made \\d+ blunders and forfeited \\d+ games, "
                  "and @\\S+ made \\d+ blunders and forfeited \\d+ games\\.");
}

// Leaves in $T/edited the record of a tournament of built-ins, after a script of sed. That gives
// bots the names of files, and times that do not depend on the machine.
static const Run *report_edited(const char *arguments, const char *script) {
    return run(TOURNAMENT "%s --seed 1 --record $T/played > /dev/null && "
                          "sed -E '%s' $T/played > $T/edited && rm $T/played && " REPORT
                          "$T/edited",
               arguments, script);
}

// The first bot moves first in game 1.
#define FIRST_BOT_USES(ns) "/\"game\":1,/s/\"clock_ns\":\\[0/\"clock_ns\":[" #ns "/"

static void half_of_the_clock_is_a_fault_as_a_blunder_is(void **state) {
    const char *unequal = "@perfect @random --against @random --games 40";
    assert_answer(
        report_edited(unequal, FIRST_BOT_USES(963000000)),
        "Submit @perfect: it is clearly ahead, but it used 963 ms of its 1000 ms clock\\. "
        "On a slower judge @perfect may run out of time; nimbench latency tests that\\.");
    const char *equal = "@perfect @textbook --against @perfect --games 12";
    assert_answer(report_edited(equal, FIRST_BOT_USES(500000000)),
                  "Submit @textbook: it had no blunder or forfeit, "
                  "while @perfect used 500 ms of its 1000 ms clock\\.");
    assert_answer(report_edited(equal, FIRST_BOT_USES(499999999)),
                  "Submit @perfect or @textbook: [^.]*\\.");
}

// Game 1 takes the first bot three turns, and so 600 ms of lag.
static void lag_would_not_double_on_a_slower_judge(void **state) {
    const char *lagged = "@take-one @take-one+0ms --against @perfect --heaps 5 --games 1 --lag 200";
    const char *script = "/\"game\":1,/s/\"clock_ns\":\\[600/\"clock_ns\":[800/";
    assert_lacks(report_edited(lagged, "")->out, "of its 1000 ms clock");
    assert_contains(report_edited(lagged, script)->out, "used 800 ms of its 1000 ms clock");
}

static void a_built_in_is_not_advised_if_a_file_was_entered(void **state) {
    const char *bots = "@perfect @sloppy:0.3 @random --against @sloppy:0.1 --games 100";
    assert_answer(report_edited(bots, "s/@random/a.py/g"),
                  "Submit a.py: it is the only entrant that is not built in, "
                  "but it made \\d+ blunders\\. a.py" BEHIND CHECK "a.py");
    assert_answer(report_edited(bots, "s/@random/a.py/g; s/@sloppy:0.3/b.py/g"),
                  "Submit b.py: it is clearly the best of your own bots, "
                  "but it made \\d+ blunders\\. b.py" BEHIND CHECK "b.py");
    assert_answer(report_edited(bots, "s/@perfect/a.py/g"),
                  "Submit a.py: it is clearly ahead\\." CHECK "a.py");
    assert_answer(report_edited("@perfect @textbook --against @perfect", "s/@textbook/a.py/g"),
                  "Submit a.py: it had no blunder or forfeit, "
                  "and the other entrants are built in\\." CHECK "a.py");
    // Both are far behind the leader, which does not tell one from the other.
    assert_answer(report_edited("@perfect @sloppy:0.5 @sloppy:0.51 --against @random --games 60",
                                "s/@sloppy:/v/g"),
                  "Fix (v\\S+) first, .* cannot be told apart, but [^@]*" BEHIND CHECK "\\1");
}

static void the_answer_ends_with_a_check_that_runs(void **state) {
    assert_status(run("cp " SUBMITTED " \"$T/it's mine\""), 0);
    const Run *result =
        run(TOURNAMENT "\"$T/it's mine\" @random --against @random --games 2" NO_HURRY
                       "| tail -n 1 | sed 's/.*upload, run: //' > $T/next && "
                       "eval \"$(cat $T/next)" NO_HURRY "\"");
    assert_status(result, 0);
    assert_contains(scratch_read("next"), ARENA "check '");
}

static void the_answer_names_three_bots_of_a_kind_and_counts_the_rest(void **state) {
    assert_answer(
        run(TOURNAMENT "$(seq -f @endgame:%%g 100 -1 96) $(seq -f @sloppy:0.9%%g 4) "
                       "--against @perfect --heaps '9 5 3' --games 2 --seed 1"),
        "Submit @\\S+, @\\S+ or @\\S+: they and 2 others had no blunder or forfeit on the "
        "starts given, while (@\\S+ made \\d+ blunders?, and ){3}1 other had faults too\\..*");
}

static void an_interrupted_run_with_no_record_is_not_to_be_resumed(void **state) {
    pid_t arena = run_in_background(TOURNAMENT "'" FAULTY "note-pid %s' @random --against @random "
                                               "--games 100000 --jobs 1" NO_HURRY,
                                    scratch("started"));
    await_lines("started", 3);
    kill(arena, SIGINT);
    const Run *result = await_exit(arena);
    assert_answer(result, "Submit .* " NO_RECORD ".*");
    assert_lacks(result->out, "--resume");
}

static void an_unfinished_run_is_to_be_resumed(void **state) {
    const char *tournament = TOURNAMENT "@perfect @textbook --record $T/cut";
    assert_status(run("%s --seed 1 --games 20 --jobs 1 && sed -i 30q $T/cut", tournament), 0);
    const Run *result = run(REPORT "$T/cut");
    assert_answer(result, "Submit .* The run is unfinished: "
                          "repeat its command with --record /.*/cut --resume\\.");
    assert_lacks(result->out, "--games");
    assert_answer(run("%s --resume", tournament), "Submit [^.]*\\.");
}

// The two differ only in how they lose, which random slips hardly show.
static void the_default_field_has_opponents_that_err_by_position(void **state) {
    const Run *result = run(TOURNAMENT "@textbook @perfect --starts lost --games 100 --seed 1");
    assert_contains(result->out, "bots 2, field 5, ");
    assert_contains(result->out, " @take-one ");
    assert_contains(result->out, " @endgame:20 ");
    assert_contains(result->out, " @never-empties ");
    assert_answer(result, "Submit @perfect: it is clearly ahead\\.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_line_is_the_answer_and_owns_up_to_faults),
        cmocka_unit_test(faults_decide_and_the_answer_says_if_the_starts_are_few),
        cmocka_unit_test(where_faults_do_not_decide_the_answer_says_what_to_do),
        cmocka_unit_test(half_of_the_clock_is_a_fault_as_a_blunder_is),
        cmocka_unit_test(lag_would_not_double_on_a_slower_judge),
        cmocka_unit_test(a_built_in_is_not_advised_if_a_file_was_entered),
        cmocka_unit_test(the_answer_ends_with_a_check_that_runs),
        cmocka_unit_test(the_answer_names_three_bots_of_a_kind_and_counts_the_rest),
        cmocka_unit_test(an_interrupted_run_with_no_record_is_not_to_be_resumed),
        cmocka_unit_test(an_unfinished_run_is_to_be_resumed),
        cmocka_unit_test(the_default_field_has_opponents_that_err_by_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
