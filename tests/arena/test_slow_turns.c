// Where a bot's time went: time-outs among its reply times, and its slowest turns.
#include "support/arena.h"

// The bot "a" moves first in the odd games, and "b" in the even ones.
#define GAME(number, first, second, moves, result, clocks)                                         \
    "{\"version\":1,\"game\":" #number ",\"heaps\":[2,2],\"first\":\"" first                       \
    "\",\"second\":\"" second "\",\"moves\":[" moves "]," result ",\"clock_ns\":" clocks "}\n"
#define MOVE(heap, take, ms)   "{\"heap\":" #heap ",\"take\":" #take ",\"ns\":" #ms "000000}"
#define RESULT(winner, reason) "\"winner\":\"" winner "\",\"reason\":\"" reason "\""

#define TIMES_OUT                                                                                  \
    GAME(1, "a", "b", MOVE(1, 1, 200) "," MOVE(2, 1, 1), RESULT("second", "timeout"),              \
         "[1000500000,1000000]")
#define WINS(ms)                                                                                   \
    GAME(2, "b", "a", MOVE(1, 2, 99) "," MOVE(2, 2, ms), RESULT("second", "last_stone"),           \
         "[99000000," #ms "000000]")
#define CRASHES GAME(3, "a", "b", "", RESULT("second", "crash"), "[900000000,0]")

static void a_time_out_counts_with_the_time_that_it_was_charged(void **state) {
    scratch_text("r", TIMES_OUT WINS(656) CRASHES);
    assert_contains(run(ARENA "report $T/r")->out, "reply time max         800.500 ms ");
    const Run *result = run(MATCH "'" FAULTY "hang' @random --time 50 --games 2 --json");
    assert_true(json_at(result->out, "bots.0.reply_ns.p50") >= 49e6);
}

static void the_slowest_turns_are_named_with_their_commands(void **state) {
    scratch_text("r", TIMES_OUT WINS(656) CRASHES);
    const Run *result = run(ARENA "report /dev/stdin < $T/r");
    assert_contains(result->out, "\nThe slowest turns of A:\n"
                                 "  900.000 ms in game 3, move 1, at 2 2 (crash)\n"
                                 "    " ARENA "replay YOUR_RECORD_FILE --game 3\n"
                                 "  800.500 ms in game 1, move 3, at 1 1 (timeout)\n"
                                 "    " ARENA "replay YOUR_RECORD_FILE --game 1\n"
                                 "  656.000 ms in game 2, move 2, at 0 2\n"
                                 "    " ARENA "replay YOUR_RECORD_FILE --game 2\n");
}

static void text_names_them_from_a_tenth_of_the_clock_and_json_always(void **state) {
    scratch_text("r", WINS(100));
    const Run *result = run(ARENA "report $T/r");
    assert_contains(result->out, "The slowest turns of A:\n");
    assert_lacks(result->out, "The slowest turns of B");
    json_auto_t *json = json_loads(run(ARENA "report $T/r --json")->out, 0, NULL);
    json_auto_t *expected = json_loads(
        "[{\"game\":2,\"move\":1,\"heaps\":[2,2],\"ns\":99000000,\"forfeit\":null}]", 0, NULL);
    assert_true(json_equal(json_find(json, "bots.1.slowest_turns"), expected));
}

static void a_tournament_names_them_before_its_answer(void **state) {
    const Run *result = run(ARENA "tournament @perfect @random --seed 1 --lag 20");
    assert_contains(result->out, "The slowest turns of @perfect:\n  20.000 ms in game 1, move 1, ");
    assert_true(g_str_has_suffix(result->out, "\nSubmit @perfect: it is clearly ahead.\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_out_counts_with_the_time_that_it_was_charged),
        cmocka_unit_test(the_slowest_turns_are_named_with_their_commands),
        cmocka_unit_test(text_names_them_from_a_tenth_of_the_clock_and_json_always),
        cmocka_unit_test(a_tournament_names_them_before_its_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
