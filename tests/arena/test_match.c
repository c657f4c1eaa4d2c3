// Matches as a user runs them: kinds of bot, options, and the summary's figures.
#include "arena/report/stats.h"
#include "support/arena.h"

#include <sched.h>

static void seats_swap_and_games_may_be_odd(void **state) {
    const Run *result = run(MATCH "@perfect @textbook --heaps '3 1 4' --games 5 --json");
    assert_status(result, 0);
    assert_int_equal(json_at(result->out, "finished"), true);
    assert_int_equal(json_at(result->out, "bots.0.wins"), 3);
    assert_int_equal(json_at(result->out, "bots.0.converted"), 3);
    assert_int_equal(json_at(result->out, "bots.0.lost_starts"), 2);
    assert_int_equal(json_at(result->out, "bots.1.wins"), 2);
    assert_int_equal(json_at(result->out, "bots.1.blunders"), 0);
}

static void blunders_and_steals_are_counted(void **state) {
    const Run *result = run(MATCH "'" FAULTY "' @perfect --heaps 2 --games 2 --json" NO_HURRY);
    assert_int_equal(json_at(result->out, "bots.0.blunders"), 1);
    assert_int_equal(json_at(result->out, "bots.0.converted"), 0);
    assert_int_equal(json_at(result->out, "bots.1.stolen"), 1);
    assert_true(json_at(result->out, "bots.0.startup_ns.p50") > 0);
    assert_true(json_at(result->out, "bots.0.reply_ns.max") > 0);
}

static void the_seed_alone_decides_the_games(void **state) {
    const char *match = MATCH "@random @sloppy:0.3 --games 301 --json";
    double seed = json_at(run("%s --record $T/a", match)->out, "seed");
    assert_status(run("%s --record $T/b --seed %.0f --jobs 4", match, seed), 0);
    assert_status(run("%s --record $T/c --seed %.0f", match, seed + 1), 0);
    assert_same_moves("a", "b");
    assert_false(same_moves("a", "c"));
}

static void lasting_longest_steals_what_theory_predicts(void **state) {
    const char *match = "@sloppy:0.05 --starts lost --games 40000 --seed 1 --json";
    const Run *result = run(MATCH "@perfect %s", match);
    assert_in_range(json_at(result->out, "bots.0.stolen") / 20, 370, 394);
    assert_int_equal(json_at(result->out, "bots.0.converted"), 20000);
    result = run(MATCH "@textbook %s", match);
    assert_in_range(json_at(result->out, "bots.0.stolen") / 20, 324, 348);
}

static void the_submission_plays_the_moves_of_perfect(void **state) {
    const char *options = "@sloppy:0.1 --games 200 --seed 5" NO_HURRY;
    assert_status(run(MATCH SUBMITTED " %s --record $T/submitted", options), 0);
    assert_status(run(MATCH "@perfect %s --record $T/perfect", options), 0);
    assert_same_moves("submitted", "perfect");
}

static void lag_is_charged_to_both_without_sleeping(void **state) {
    const Run *result = run(MATCH "@perfect @perfect --heaps '50 50' --lag 40 --games 1 --json");
    assert_int_equal(json_at(result->out, "bots.0.forfeits.timeout"), 1);
    assert_int_equal(json_at(result->out, "bots.0.most_clock_ns"), 1000000000);
    assert_int_equal(json_at(result->out, "bots.1.most_clock_ns"), 960000000);
    // Hours of lag: the same race as at 40 ms, out of reach of any stall.
    result =
        run(MATCH SUBMITTED " @perfect --heaps '50 49' --time 10000000 --lag 410000 --games 2");
    assert_contains(result->out, "B forfeited 1 by timeout, first in game 2");
    result = run(MATCH SUBMITTED " @perfect --time 5 --lag 5 --games 1");
    assert_contains(result->out, "its clock ran out");
}

static void source_files_and_command_lines_are_bots(void **state) {
    scratch_text("my bot.py",
                 "import sys\n"
                 "for line in sys.stdin:\n"
                 "    if line[0] in 'RT':\n"
                 "        print('OK' if line[0] == 'R' else 'REMOVE 1 9', flush=True)\n");
    const char *bots[] = {"\"$T/my bot.py\"", "\"python3 '$T/my bot.py'\"",
                          BUILD "/submit/nim/main.cpp", "'cd " BUILD " && ./nimbot 2>/dev/null'",
                          "'A=1 " BUILD "/nimbot'"};
    for (size_t i = 0; i < COUNT(bots); i++) {
        const Run *result = run("mkdir $T/tmp; TMPDIR=$T/tmp " MATCH
                                "%s @random --heaps 9 --games 1 --json" NO_HURRY "&& rmdir $T/tmp",
                                bots[i]);
        assert_status(result, 0);
        assert_int_equal(json_at(result->out, "bots.0.wins"), 1);
    }
    assert_status(run("cd " BUILD " && ./nimarena match nimbot nimbot --games 1"), 0);
}

static void a_bot_that_cannot_start_is_never_scored(void **state) {
    scratch_text("bad.cpp", "int main( {");
    scratch_text("bad.py", "def (:\n");
    scratch_text("plain", "not executable");
    const char *cases[][2] = {
        {"no-such-bot", "cannot start 'no-such-bot': No such file"},
        {"$T/plain", "Permission denied"},
        {"'no-such-bot 2>&1'", "cannot start 'no-such-bot 2>&1'"},
        {"absent.py", "no such file"},
        {"'python3 absent.py'", "no such file"},
        {"'python3 -u -O absent.py'", "no such file"},
        {"'sh absent.sh'", "no such file"},
        {"$T/bad.cpp", "cannot compile"},
        {"$T/bad.py", "SyntaxError"},
        {"''", "cannot be empty"},
        {"\"it's\"", "check its quotes"},
        {"@best", "unknown built-in"},
        {"@sloppy:1.5", "a probability"},
        {"@sloppy:nan", "a probability"},
        {"@sloppy:", "a probability"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Run *result = run(MATCH "false %s --record $T/none --json", cases[i][0]);
        assert_error(result, cases[i][1]);
        assert_string_equal(result->out, "");
        assert_status(run("[ ! -s $T/none ]"), 0);
    }
}

static void bad_options_are_errors(void **state) {
    const char *cases[][2] = {
        {"--games 0", "--games takes a whole number from 1"},
        {"--games 1x", "not '1x'"},
        {"--seed -1", "--seed takes"},
        {"--time", "--time needs a value"},
        {"--fast", "unknown option '--fast'"},
        {"-xy", "unknown option '-x'"},
        {"--heaps 3 1 4", "takes two bots, and got 4"},
        {"--heaps '0 1'", "a heap must be"},
        {"--heaps ''", "no heaps"},
        {"--heaps 1 --starts lost", "not both"},
        {"--starts $T/absent", "cannot read"},
        {"--starts $T", "Is a directory"},
        {"--resume", "--resume needs --record"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_error(run(MATCH "@random @random %s", cases[i][0]), cases[i][1]);
}

static void too_many_jobs_draw_a_warning(void **state) {
    const Run *result = run(MATCH "@random @random");
    assert_status(result, 0);
    assert_string_equal(result->err, "");
    assert_contains(run("taskset -c %d " MATCH "@random @random --jobs 2", sched_getcpu())->err,
                    "warning: more than 1 job here can cause false time losses");
}

static void few_descriptors_are_enough_for_many_games(void **state) {
    const Run *result =
        run("ulimit -n 24; " MATCH SUBMITTED " '" FAULTY "exit' --games 100 --jobs 1 --json");
    assert_status(result, 0);
    assert_int_equal(json_at(result->out, "games"), 100);
    assert_error(run("ulimit -n 12; " MATCH SUBMITTED " " SUBMITTED), "Too many open files");
}

static void a_terminal_gets_a_progress_bar(void **state) {
    assert_contains(run("script -qec '" MATCH "@random @random --jobs 1' /dev/null")->out,
                    "] 1/100");
}

static void a_human_has_no_clock_and_may_mistype(void **state) {
    const Run *result =
        run("(printf 'oops\\n1\\n1 1 1\\n3 1\\n1 9\\n'; sleep 0.05; printf "
            "'remove 1 1\\r\\n2, 1') | " MATCH "@human @perfect --heaps '2 1' --games 1 --time 1");
    assert_status(result, 0);
    assert_contains(result->out, "heap  1   2 | oo\n");
    assert_int_equal(count_of(result->out, "Type two numbers"), 3);
    assert_contains(result->out, "You cannot take 9 from heap 1");
    assert_contains(result->out, "Your opponent takes 1 from heap 1");
    assert_contains(result->out, "@human wins (last_stone)");

    result = run("echo quit | " MATCH "@human @perfect --json");
    assert_status(result, 1);
    assert_int_equal(json_at(result->out, "games"), 0);
}

static void percentiles_are_close(void **state) {
    static Histogram histogram;
    for (int64_t i = 1; i <= 100000; i++)
        histogram_add(&histogram, i * 37);
    assert_in_range(histogram_percentile(&histogram, 50), 1850000 * 0.996, 1850000 * 1.004);
    assert_in_range(histogram_percentile(&histogram, 99), 3663000 * 0.996, 3663000 * 1.004);
    histogram_add(&histogram, INT64_MAX);
    assert_int_equal(histogram_percentile(&histogram, 100), INT64_MAX);
}

static void the_interval_is_wilsons(void **state) {
    static BotStats bot = {.lost_starts = 263, .stolen = 81};
    assert_float_equal(stats_steal_interval(&bot).low, 0.2553, 0.0001);
    assert_float_equal(stats_steal_interval(&bot).high, 0.3662, 0.0001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seats_swap_and_games_may_be_odd),
        cmocka_unit_test(blunders_and_steals_are_counted),
        cmocka_unit_test(the_seed_alone_decides_the_games),
        cmocka_unit_test(lasting_longest_steals_what_theory_predicts),
        cmocka_unit_test(the_submission_plays_the_moves_of_perfect),
        cmocka_unit_test(lag_is_charged_to_both_without_sleeping),
        cmocka_unit_test(source_files_and_command_lines_are_bots),
        cmocka_unit_test(a_bot_that_cannot_start_is_never_scored),
        cmocka_unit_test(bad_options_are_errors),
        cmocka_unit_test(too_many_jobs_draw_a_warning),
        cmocka_unit_test(few_descriptors_are_enough_for_many_games),
        cmocka_unit_test(a_terminal_gets_a_progress_bar),
        cmocka_unit_test(a_human_has_no_clock_and_may_mistype),
        cmocka_unit_test(percentiles_are_close),
        cmocka_unit_test(the_interval_is_wilsons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
