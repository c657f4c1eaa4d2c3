// Matches as a user runs them: kinds of bot, options, and the summary's figures.
#include "arena/os/cpus.h"
#include "arena/report/stats.h"
#include "support/arena.h"

#include <math.h>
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

// In thousandths of the lost starts, as a separate simulation of these opponents gave them.
static void opponents_that_err_by_position_lose_what_a_simulation_predicts(void **state) {
    const struct {
        const char *bots;
        int stolen;
    } cases[] = {
        {"@perfect @take-one", 798},      {"@textbook @take-one", 642},
        {"@perfect @endgame:20", 497},    {"@textbook @endgame:20", 497},
        {"@perfect @never-empties", 779}, {"@textbook @never-empties", 480},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Run *result =
            run(MATCH "%s --starts lost --games 20000 --seed 1 --json", cases[i].bots);
        assert_in_range(json_at(result->out, "bots.0.stolen") / 10, cases[i].stolen - 15,
                        cases[i].stolen + 15);
    }
}

static void opponents_that_err_by_position_play_as_named(void **state) {
    const char *cases[][3] = {
        {"@take-one", "2 5 5", "1. first takes 1 from heap 2"},
        {"@never-empties", "2 3 3", "1. first takes 2 from heap 2"},
        {"@never-empties", "1 4 4", "1. first takes 1 from heap 2"},
        {"@endgame:20", "19 1", "1. first takes 18 from heap 1"},
        {"@endgame:19", "19 1", "Blunder: taking 18 from heap 1"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_contains(
            run(MATCH "%s @perfect --heaps '%s' --seed 1 --only 1", cases[i][0], cases[i][1])->out,
            cases[i][2]);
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

static void a_paced_built_in_plays_as_the_plain_one(void **state) {
    const char *options = "@random --games 6 --seed 3 --lag 2";
    assert_status(run(MATCH "@sloppy:0.2 %s --record $T/plain", options), 0);
    assert_status(run(MATCH "@sloppy:0.2+1ms %s --record $T/paced", options), 0);
    assert_same_moves("plain", "paced");
    assert_int_equal(json_at(scratch_read("paced"), "moves.0.ns"), 3000000);
    assert_int_equal(json_at(scratch_read("paced"), "moves.1.ns"), 2000000);
}

static void a_paced_built_in_keeps_the_lag_of_its_later_moves(void **state) {
    const Run *result = run(MATCH "@perfect+9ms @perfect --heaps '4 4' --time 30 --lag 3 "
                                  "--games 1 --record $T/kept");
    assert_lacks(result->out, "forfeited");
    assert_int_equal(json_at(scratch_read("kept"), "moves.0.ns"), 12000000);
    assert_int_equal(json_at(scratch_read("kept"), "moves.2.ns"), 11000000);
    assert_int_equal(json_at(scratch_read("kept"), "moves.4.ns"), 3000000);
    assert_int_equal(json_at(scratch_read("kept"), "clock_ns.0"), 29000000);
}

static void the_opponent_sees_a_paced_clock_fall(void **state) {
    assert_status(run(MATCH "@perfect+7ms \"" FAULTY "note-input $T/seen\" --heaps '1 1' "
                            "--games 1" NO_HURRY),
                  0);
    assert_contains(scratch_read("seen"), "REMOVE 1 1 199993\nTURN 200000 199993\n");
}

static void bad_options_are_errors(void **state) {
    const char *cases[][2] = {
        {"--games 0", "--games takes a whole number from 1"},
        {"--games 1x", "not '1x'"},
        {"--seed -1", "--seed takes"},
        {"--time", "--time needs a value"},
        {"--quick", "unknown option '--quick'"},
        {"-xy", "unknown option '-x'"},
        {"--heaps 3 1 4", "takes two bots, and got 4"},
        {"--heaps '0 1'", "a heap must be"},
        {"--heaps ''", "no heaps"},
        {"--heaps 1 --starts lost", "not both"},
        {"--starts $T/absent", "cannot read"},
        {"--starts $T", "Is a directory"},
        {"--resume", "--resume needs --record"},
        {"--json=1", "--json takes no value"},
        {"--re", "'--re' is ambiguous: it could be --ready-time or --record or --resume"},
        {"--j=2", "'--j' is ambiguous"},
        {"--against @random", "unknown option '--against'"},
        {"--only 3", "--only needs the --seed"},
        {"--only 3 --seed 1 --games 2", "--only 3 is past the last game, 2"},
        {"--only 3 --seed 1 --record $T/r --resume", "not both"},
        {"--keep-logs /dev/null/logs", "cannot make /dev/null/logs"},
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
    // Not assert_float_equal, which lets a NaN pass.
    assert_true(fabs(stats_steal_interval(&bot).low - 0.2553) < 0.0001);
    assert_true(fabs(stats_steal_interval(&bot).high - 0.3662) < 0.0001);
}

static void repeated_games_make_the_interval_no_surer(void **state) {
    scratch_text("two", "3 3\n1 1\n");
    const char *match = MATCH "@perfect '" FAULTY "' --starts $T/two --json" NO_HURRY;
    double low = json_at(run("%s --games 4", match)->out, "bots.0.stolen_interval.0");
    const Run *result = run("%s --games 60", match);
    assert_int_equal(json_at(result->out, "bots.0.stolen"), 15);
    assert_float_equal(json_at(result->out, "bots.0.stolen_interval.0"), low, 1e-9);
    assert_float_equal(low, 0.0945, 0.0001);
    result = run(MATCH "@perfect @textbook --heaps '5 5' --games 200 --json");
    assert_float_equal(json_at(result->out, "bots.0.stolen_interval.1"), 0.7935, 0.0001);
}

static void an_abbreviation_is_noted(void **state) {
    const Run *result = run(MATCH "@random @random --game 57 --se=1 --lag 0 --json");
    assert_int_equal(json_at(result->out, "games"), 57);
    assert_string_equal(
        result->err,
        "nimarena: note: took --game for --games\nnimarena: note: took --se for --seed\n");
}

static void control_bytes_never_reach_the_terminal(void **state) {
    const char *commands[] = {
        MATCH "\"$BAD\" @random --games 2 --record \"$T/r$BAD_WORD\"",
        MATCH "\"$BAD\" @random --games 2",
        MATCH "\"$BAD\" @human --games 1",
        MATCH "\"$BAD\" @random --seed 1 --only 1",
        MATCH "\"$BAD_WORD\" \"@$BAD_WORD\"",
        MATCH "@random @random --starts \"$BAD_WORD\"",
        MATCH "@random @random --heaps \"$BAD_WORD\"",
        MATCH "@random @random \"--$BAD_WORD\"",
        ARENA "tournament \"$BAD\" @textbook --games 2",
        ARENA "report \"$T/r$BAD_WORD\"",
        ARENA "replay \"$T/r$BAD_WORD\" --transcript",
        ARENA "replay \"$T/r$BAD_WORD\" --game 9",
    };
    setenv("BAD_WORD", "a\033c\xC2\x9B\xFF", 1);
    setenv("BAD", FAULTY "exit a\033c\xC2\x9B\xFF", 1);
    for (size_t i = 0; i < COUNT(commands); i++) {
        const Run *result = run("%s 2>&1", commands[i]);
        assert_contains(result->out, "a\\x1bc\\xc2\\x9b\\xff");
        assert_null(strpbrk(result->out, "\033\x9B\xFF"));
    }
}

static void quotas_are_seen_on_parents_and_in_both_versions(void **state) {
    assert_status(run("mkdir -p $T/cg/pod/box $T/cg/cpu,cpuacct/job"), 0);
    scratch_text("cg/pod/cpu.max", "400000 100000\n");
    scratch_text("cg/pod/box/cpu.max", "max 100000\n");
    scratch_text("cg/cpu,cpuacct/job/cpu.cfs_quota_us", "-1\n");
    scratch_text("cg/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
    scratch_text("cg/cpu,cpuacct/cpu.cfs_quota_us", "150000\n");
    scratch_text("cg/cpu,cpuacct/cpu.cfs_period_us", "50000\n");
    assert_int_equal(cpus_in_quota(scratch("cg"), "0::/pod/box\n"), 4);
    assert_int_equal(cpus_in_quota(scratch("cg"), "5:memory:/job\n4:cpu,cpuacct:/job\n"), 3);
    // A container may be told its path on the host, and see only its own group.
    assert_int_equal(cpus_in_quota(scratch("cg"), "4:cpu,cpuacct:/docker/1f\n0::/pod\n"), 3);
    assert_int_equal(cpus_in_quota(scratch("cg"), "0::/\n"), LONG_MAX);
}

static void an_option_is_no_value_of_the_one_before(void **state) {
    assert_status(run("mkdir $T/here && ln -s \"$(realpath " BUILD "/nimarena)\" $T/nimarena"), 0);
    const char *cases[][2] = {
        {"match @random @random --record --resume", "--record needs a value"},
        {"match @random @random --keep-logs --json", "--keep-logs needs a value"},
        {"match @random @random --games --json", "--games needs a value"},
        {"tournament @random @perfect --against --json", "--against needs a value"},
        {"report r --html --json", "write --html=--json"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_error(run("cd $T/here && ../nimarena %s", cases[i][0]), cases[i][1]);
    assert_output(run("ls -A $T/here"), "");
    assert_status(
        run("cd $T/here && ../nimarena match @random @random --record=--x --keep-logs -y"), 0);
    assert_status(run("cd $T/here && test -s ./--x && test -s ./-y/game-1.log"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seats_swap_and_games_may_be_odd),
        cmocka_unit_test(blunders_and_steals_are_counted),
        cmocka_unit_test(the_seed_alone_decides_the_games),
        cmocka_unit_test(lasting_longest_steals_what_theory_predicts),
        cmocka_unit_test(opponents_that_err_by_position_lose_what_a_simulation_predicts),
        cmocka_unit_test(opponents_that_err_by_position_play_as_named),
        cmocka_unit_test(the_submission_plays_the_moves_of_perfect),
        cmocka_unit_test(lag_is_charged_to_both_without_sleeping),
        cmocka_unit_test(a_paced_built_in_plays_as_the_plain_one),
        cmocka_unit_test(a_paced_built_in_keeps_the_lag_of_its_later_moves),
        cmocka_unit_test(the_opponent_sees_a_paced_clock_fall),
        cmocka_unit_test(bad_options_are_errors),
        cmocka_unit_test(too_many_jobs_draw_a_warning),
        cmocka_unit_test(few_descriptors_are_enough_for_many_games),
        cmocka_unit_test(a_terminal_gets_a_progress_bar),
        cmocka_unit_test(a_human_has_no_clock_and_may_mistype),
        cmocka_unit_test(percentiles_are_close),
        cmocka_unit_test(the_interval_is_wilsons),
        cmocka_unit_test(repeated_games_make_the_interval_no_surer),
        cmocka_unit_test(an_abbreviation_is_noted),
        cmocka_unit_test(control_bytes_never_reach_the_terminal),
        cmocka_unit_test(quotas_are_seen_on_parents_and_in_both_versions),
        cmocka_unit_test(an_option_is_no_value_of_the_one_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
