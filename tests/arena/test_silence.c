// Slow, or silent? What the referee finds when a bot's time is up. These tests call the referee
// itself, since only a caller can shorten the wait for a late reply.
#include "support/arena.h"

#include "arena/os/interrupt.h"
#include "arena/referee/referee.h"
#include "common/clock.h"

#define PYTHON(statement) "python3 -S tests/bots/silent_bot.py '" statement "'"
#define WAITS             ": it is waiting for input, so it has not flushed its reply"
#define WORKS             ": it was still working "

enum { SHORTEST_MS = 25, AMPLE_MS = 200000 };

static const Game *play(const BotSpec *bot, const GameSettings *settings) {
    static const BotSpec PERFECT = {.name = "@perfect", .kind = BOT_PERFECT};
    static Game game;
    game = (Game){.start = position_of("3 4")};
    assert_int_equal(referee_play(&game, (const BotSpec *[]){bot, &PERFECT}, settings), PLAY_DONE);
    assert_true(game_forfeited_by(&game, SEAT_FIRST));
    return &game;
}

// The clock and the wait double for as long as the bot was too slow to get where it stays.
static const Forfeit *finds(const char *command, const char *finding) {
    const Game *game = NULL;
    for (int ms = SHORTEST_MS; ms < LAST_LIMIT_MS; ms *= 2) {
        g_auto(BotSpec) bot = {0};
        assert_true(bot_prepare(&bot, command));
        game = play(&bot, &(GameSettings){.time_ms = ms, .ready_ms = AMPLE_MS, .late_wait_ms = ms});
        if (strstr(game->forfeit.cause, finding) != NULL)
            break;
    }
    assert_contains(game->forfeit.cause, finding);
    assert_int_equal(game->reason, REASON_TIMEOUT);
    assert_int_equal(game->forfeit.late_ns, 0);
    return &game->forfeit;
}

static void a_bot_that_is_blocked_on_stdin_is_waiting_for_input(void **state) {
    finds(FAULTY "no-flush-of-moves; exit", WAITS);
    finds("cat | " FAULTY "no-flush-of-moves | cat", WAITS);
    finds(PYTHON("select.select([0], [], [])"), WAITS);
    finds(PYTHON("p = select.poll(); p.register(0); p.poll(900000)"), WAITS);
    finds(PYTHON("p = select.epoll(); p.register(0); p.poll()"), WAITS);
    finds(PYTHON("Thread(target=input).start(); Event().wait()"), WAITS);
}

static void any_other_is_still_working(void **state) {
    finds(PYTHON("while True: pass"), WORKS);
    finds(PYTHON("time.sleep(900)"), WORKS);
    finds(PYTHON("select.select([os.pipe()[0]], [], [])"), WORKS);
    finds(FAULTY "deaf", WORKS);
    assert_contains(finds(FAULTY "drip", WORKS)->cause, "no newline after its reply");
    finds("cat | " PYTHON("time.sleep(900)"), "one part of it was still working, and another");
    const Stream *err = &finds(FAULTY "flood-stderr", WORKS)->err;
    assert_non_null(g_strstr_len(err->bytes, (gssize)err->length, "bytes left out ...]"));
}

static void open_the_gate(const Process *bot) {
    remove(scratch("gate"));
}

// The bot cannot reply before it has forfeited. Meanwhile `cat` is blocked on the arena's pipe.
static void a_late_reply_is_timed_once_and_not_charged(void **state) {
    g_autofree char *command = g_strdup_printf("cat | " FAULTY "gated %s", scratch("gate"));
    g_auto(BotSpec) bot = {0};
    assert_true(bot_prepare(&bot, command));
    GameSettings settings = {
        .time_ms = SHORTEST_MS, .ready_ms = AMPLE_MS, .observe_forfeit = open_the_gate};
    scratch_text("gate", "");
    const Game *game = play(&bot, &settings);
    assert_contains(game->forfeit.cause,
                    "no reply within 25 ms: it is too slow, and replied after");
    assert_true(game->clock_ns[SEAT_FIRST] >= SHORTEST_MS * NS_PER_MS);
    assert_true(game->forfeit.late_ns > game->clock_ns[SEAT_FIRST]);

    scratch_text("gate", "");
    game = play(&bot, &settings);
    assert_string_equal(game->forfeit.cause, "no reply within 25 ms");
    assert_false(game->forfeit.was_examined);
}

static void a_late_ok_is_too_slow_for_a_match_and_a_check_alike(void **state) {
    const char *commands[] = {"match @perfect --games 1", "check"};
    for (size_t i = 0; i < COUNT(commands); i++) {
        const Run *result = NULL;
        for (int ms = FIRST_LIMIT_MS; ms < LAST_LIMIT_MS; ms *= 2) {
            result = run(ARENA "%s 'sleep %d.%03d; exec " FAULTY "' --ready-time 1", commands[i],
                         ms / 1000, ms % 1000);
            if (strstr(result->out, "no reply") != NULL)
                break;
        }
        assert_contains(result->out, "no reply within 1 ms: it is too slow, and replied after ");
    }
}

// In game 1 both bots are mute, and only the first seat's forfeit counts.
static void each_bot_is_examined_in_a_game_that_it_loses(void **state) {
    const Run *result = run(MATCH "'" FAULTY "mute a' '" FAULTY "mute b' --games 4 --jobs 2 "
                                  "--ready-time 20 --record $T/mute");
    assert_int_equal(count_of(result->out, WAITS), 2);
    assert_int_equal(count_of(scratch_read("mute"), "\"examined\":true"), 2);
}

#define TIME_OUT(number, forfeit)                                                                  \
    "{\"version\":1,\"game\":" #number ",\"heaps\":[2],\"first\":\"a\",\"second\":\"b\","          \
    "\"moves\":[],\"winner\":\"second\",\"reason\":\"timeout\",\"forfeit\":{" forfeit "}}\n"

static void a_summary_shows_the_game_that_was_examined(void **state) {
    scratch_text("r",
                 TIME_OUT(1, "") TIME_OUT(5, "\"examined\":true,\"late_ns\":7") TIME_OUT(3, ""));
    const Run *result = run(ARENA "report $T/r --json");
    assert_int_equal(json_at(result->out, "bots.0.first_forfeits.timeout.game"), 5);
    assert_int_equal(json_at(result->out, "bots.0.first_forfeits.timeout.late_ns"), 7);
}

int main(void) {
    program_init("test_silence");
    if (!interrupt_init())
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_that_is_blocked_on_stdin_is_waiting_for_input),
        cmocka_unit_test(any_other_is_still_working),
        cmocka_unit_test(a_late_reply_is_timed_once_and_not_charged),
        cmocka_unit_test(a_late_ok_is_too_slow_for_a_match_and_a_check_alike),
        cmocka_unit_test(each_bot_is_examined_in_a_game_that_it_loses),
        cmocka_unit_test(a_summary_shows_the_game_that_was_examined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
