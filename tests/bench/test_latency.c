// nimbench latency as a user runs it. No time is judged here, but for sleeps that no noise can
// hide.
#include "reports.h"

#include <unistd.h>

#define LATENCY NIMBENCH " latency --quick --charts $T "

static void assert_json(json_t *json, const char *expected) {
    char *text = json_dumps(json, JSON_ENCODE_ANY);
    assert_string_equal(text, expected);
    free(text);
}

static void the_arithmetic_holds(void **state) {
    assert_status(run("PYTHONPATH=bench python3 -B tests/bench/units.py"), 0);
}

static void a_sound_bot_gets_its_worst_game_intervals_and_charts(void **state) {
    json_t *report = report_of(run(LATENCY "--load --json $T/sample"), 0);
    json_t *worst = at(bot(report, "sample"), "worst");
    assert_true(number_at(worst, "games") >= 60);
    assert_int_equal(number_at(worst, "games"), number_at(worst, "games_planned"));
    assert_true(number_at(worst, "turn_ns") > 0 && number_at(worst, "peak_kib") > 0);
    assert_json(at(bot(report, "floor"), "worst"), "null");

    json_t *ratio = at(bot(report, "sample"), "judges/idling judge/ratio_to_floor/p50");
    assert_true(number_at(ratio, "low") < number_at(ratio, "value"));
    assert_true(number_at(ratio, "value") < number_at(ratio, "high"));
    assert_int_equal(number_at(bot(report, "nimbot"), "judges/8 busy/turns"), 5 * 50);
    assert_int_equal(json_array_size(at(report, "charts")), 3);
    assert_contains(scratch_read("nimbench-latency.png"), "PNG");
    assert_contains(scratch_read("nimbench-load.png"), "PNG");
    assert_contains(scratch_read("nimbench-stones.png"), "PNG");
}

static void a_time_out_is_found_and_its_command_plays_it(void **state) {
    json_t *report = report_of(run(LATENCY "--json \"$T/sample ten-heaps\""), 1);
    json_t *worst = at(bot(report, "ten-heaps"), "worst");
    assert_true(number_at(worst, "game_ns") >= 1e9 && number_at(worst, "turn_ns") >= 1e9);
    assert_int_equal(json_array_size(at(worst, "start")), 10);
    assert_json(at(json_array_get(at(worst, "forfeits"), 0), "position"),
                "[10, 10, 10, 10, 10, 10, 10, 10, 10, 10]");
    assert_contains(run("%s", text_at(worst, "command"))->out, "timeout");
}

static void a_forfeit_while_the_overhead_is_timed_counts_too(void **state) {
    const Run *result = run(LATENCY "--heaps 1 \"$T/sample crash-late\"");
    assert_status(result, 1);
    assert_contains(result->out, "forfeit: from 50 50, moving first, at 41 41");
    assert_contains(result->out, "match --heaps '50 50'");
}

static void slow_winning_turns_are_seen_and_fail_past_the_limit(void **state) {
    json_t *report =
        report_of(run(LATENCY "--json --heaps '2 2' --max-clock 40 \"$T/sample when-won\""), 1);
    json_t *worst = at(bot(report, "when-won"), "worst");
    assert_string_equal(text_at(worst, "seat"), "second");
    assert_json(at(worst, "start"), "[2, 2]");
    assert_json(at(worst, "position"), "[1, 2]");
    assert_true(number_at(worst, "turn_ns") >= 50e6);
    assert_status(run(LATENCY "--heaps '2 2' --max-clock 900 \"$T/sample when-won\""), 0);
}

static void half_the_clock_earns_a_warning(void **state) {
    const Run *result = run(LATENCY "--heaps '1 1 1' \"$T/sample three-heaps\"");
    assert_status(result, 0);
    assert_contains(result->out, "Warning: ");
    assert_contains(result->out, "nimbot has time to spare");
    assert_contains(result->out, "rough intervals");
    assert_lacks(result->out, "95% intervals");
}

static void a_stall_is_not_blamed_but_one_crash_is(void **state) {
    const Run *result = run(LATENCY "--heaps '2 2' --max-clock 300 \"$T/sample stall-once $T/a\" "
                                    "\"$T/sample hang-once $T/b\" \"$T/sample crash-once $T/c\"");
    assert_status(result, 1);
    assert_int_equal(count_of(result->out, "FAILS"), 1);
    assert_contains(result->out, "/c FAILS: it forfeits 1 of 2 games");
    assert_contains(result->out, "But one play took 1.");
    assert_contains(result->out, "which did not recur");
}

static void the_peak_of_memory_is_of_the_whole_game(void **state) {
    json_t *report = report_of(run(LATENCY "--json --heaps '2 2' \"$T/sample hoard\""), 0);
    assert_in_range(number_at(bot(report, "hoard"), "worst/peak_kib"), 63 << 10, 70 << 10);
    assert_in_range(number_at(bot(report, "nimbot"), "worst/peak_kib"), 1, 8 << 10);
}

static void starts_are_read_and_drawn_as_in_the_arena(void **state) {
    json_t *report = report_of(
        run("printf 'a,b\\r\\n1,2\\r\\n3,4\\r\\n' | " LATENCY "--json --starts /dev/stdin"), 0);
    assert_int_equal(number_at(bot(report, "nimbot"), "worst/games"), 4);
    const Run *result = run(BUILD "/nimarena match @perfect @perfect --starts lost --seed 7 "
                                  "--record $T/lost.jsonl && " BUILD
                                  "/lib/nimbot/starts --starts lost 7 | tail -n 1 | tr ' ' , "
                                  "| xargs -I START grep -cF '[START]' $T/lost.jsonl");
    assert_status(result, 0);
}

static void a_name_stays_text(void **state) {
    const char *name = "-'\"`touch ran`\xff\033|한";
    assert_int_equal(setenv("NAME", name, 1), 0);
    const Run *result = run("B=$(realpath " BUILD "); cd $T; cp -- sample \"$NAME\" && "
                            "\"$B/nimbench\" latency --quick -- \"$NAME\" > out && cat out && "
                            "tail -n 1 out | bash && test ! -e ran");
    assert_status(result, 0);
    assert_contains(result->out, "| -'\"`touch ran`\\xff\\x1b\\|한 ");
    assert_contains(result->out, "Written: nimbench-latency.png");
}

static void a_forfeit_fails_latency_and_spares_the_rest(void **state) {
    json_t *report = report_of(run(LATENCY "'" FAULTY " abort' --json true"), 1);
    assert_contains(text_at(bot(report, "abort"), "judges/one CPU/forfeit"), "signal 6");
    assert_true(json_is_false(at(bot(report, "abort"), "passes")));
    assert_contains(text_at(bot(report, "true"), "judges/one CPU/forfeit"), "status 0");
    assert_true(number_at(bot(report, "nimbot"), "judges/one CPU/ns/p50") > 0);
}

static void a_bot_with_one_turn_from_a_lost_start_is_measured(void **state) {
    json_t *report = report_of(run(LATENCY "--json \"$T/sample resign\""), 0);
    assert_true(number_at(bot(report, "resign"), "judges/one CPU/ns/p50") > 0);
}

static void an_idle_policy_costs_only_the_idling_judge(void **state) {
    const char *as_a_user = geteuid() == 0 ? "setpriv --bounding-set=-sys_nice" : "";
    const Run *result = run("prlimit --nice=0 chrt --idle 0 %s " LATENCY "--heaps 1", as_a_user);
    assert_status(result, 0);
    assert_contains(result->out, "| one CPU | nimbot");
    assert_contains(result->err, "no rows for the idling judge");
}

static void a_chart_is_whole_whatever_the_users_settings(void **state) {
    scratch_text(".gnuplot", "set output '/dev/null'\n");
    assert_status(run("rm -f $T/*.png; HOME=$T " LATENCY "--heaps 1"), 0);
    assert_contains(scratch_read("nimbench-latency.png"), "PNG");

    const Run *result = run("cp $T/nimbench-latency.png $T/old && (ulimit -f 8; " LATENCY
                            "--heaps 1) && cmp $T/nimbench-latency.png $T/old");
    assert_status(result, 0);
    assert_contains(result->err, "File too large");
    assert_lacks(result->out, "Written");
}

static void a_missing_gnuplot_costs_only_the_charts(void **state) {
    const Run *result = run(PYTHON_ALONE LATENCY);
    assert_status(result, 0);
    assert_contains(result->err, "gnuplot");
    assert_contains(result->out, "| idling judge | nimbot");
}

static void progress_shows_only_on_a_terminal(void **state) {
    assert_contains(run("script -qec \"" LATENCY "--heaps 1\" /dev/null")->out, "game 2 of 2");
    assert_string_equal(run(LATENCY "--heaps 1")->err, "");
}

static void bad_usage_is_an_error(void **state) {
    assert_error(run(NIMBENCH), "COMMAND");
    assert_error(run(NIMBENCH " compare one"), "NEW");
    assert_error(run(NIMBENCH " startup --slow"), "--slow");
    assert_error(run(NIMBENCH " startup absent.cpp"), "no such file");
    assert_error(run(NIMBENCH " startup absent"), "cannot start 'absent'");
    assert_error(run(LATENCY "@perfect"), "no process to time");
    assert_error(run(LATENCY "--charts $T/absent"), "needs a folder");
    assert_error(run(LATENCY "--heaps '60 60'"), "more than 100 stones");
    assert_error(run(LATENCY "--heaps 1 --starts lost"), "not allowed with");
    assert_error(run(LATENCY "--starts $T/absent"), "absent");
    assert_error(run(LATENCY "--seed x"), "whole number");
    assert_error(run(LATENCY "--max-clock nan"), "--max-clock");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arithmetic_holds),
        cmocka_unit_test(a_sound_bot_gets_its_worst_game_intervals_and_charts),
        cmocka_unit_test(a_time_out_is_found_and_its_command_plays_it),
        cmocka_unit_test(a_forfeit_while_the_overhead_is_timed_counts_too),
        cmocka_unit_test(slow_winning_turns_are_seen_and_fail_past_the_limit),
        cmocka_unit_test(half_the_clock_earns_a_warning),
        cmocka_unit_test(a_stall_is_not_blamed_but_one_crash_is),
        cmocka_unit_test(the_peak_of_memory_is_of_the_whole_game),
        cmocka_unit_test(starts_are_read_and_drawn_as_in_the_arena),
        cmocka_unit_test(a_name_stays_text),
        cmocka_unit_test(a_forfeit_fails_latency_and_spares_the_rest),
        cmocka_unit_test(a_bot_with_one_turn_from_a_lost_start_is_measured),
        cmocka_unit_test(an_idle_policy_costs_only_the_idling_judge),
        cmocka_unit_test(a_chart_is_whole_whatever_the_users_settings),
        cmocka_unit_test(a_missing_gnuplot_costs_only_the_charts),
        cmocka_unit_test(progress_shows_only_on_a_terminal),
        cmocka_unit_test(bad_usage_is_an_error),
    };
    return cmocka_run_group_tests(tests, build_the_samples, NULL);
}
