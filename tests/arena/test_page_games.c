// Which games a page holds. How it looks and behaves is for tests/page.
#include "arena/report/page.h"
#include "support/arena.h"

enum { CRASHER, BLUNDERER, SOUND, BUILT_IN, BOTS };

static const Plan PLAN = {.is_tournament = true,
                          .bot_count = BOTS,
                          .candidates = BUILT_IN,
                          .names = {"crasher", "blunderer", "sound", "@random"}};

enum { GAMES = 6000, SLOW_GAME = 5992, TIMED_OUT_GAME = 5995 };

static int loser_of(const Game *game) {
    return plan_bot_in_seat(&PLAN, game->number, !game->winner);
}

// From one heap of two. The crasher always forfeits. Else the first player takes both stones, or
// blunders by taking one: the built-in always, and the blunderer in its early games.
static const Game *game_numbered(int64_t number) {
    static Game game;
    game = (Game){.number = number, .start = position_of("2"), .winner = SEAT_SECOND};
    int first = plan_bot_in_seat(&PLAN, number, SEAT_FIRST);
    if (first == CRASHER || plan_bot_in_seat(&PLAN, number, SEAT_SECOND) == CRASHER) {
        game.winner = first == CRASHER ? SEAT_SECOND : SEAT_FIRST;
        game.reason = number == TIMED_OUT_GAME ? REASON_TIMEOUT : REASON_CRASH;
    } else if (first == BUILT_IN || (first == BLUNDERER && number < 600)) {
        game_add_ply(&game, (Move){0, 1}, 0);
        game_add_ply(&game, (Move){0, 1}, 0);
    } else {
        game_add_ply(&game, (Move){0, 2}, number == SLOW_GAME ? 999 : 1);
        game.winner = SEAT_FIRST;
    }
    return &game;
}

typedef struct {
    bool holds[GAMES + 1];
    int count, losses_by_fault[BOTS];
} Choice;

// Offers every game, `stride` apart, which must share no factor with GAMES.
static Choice choose(int stride) {
    g_autoptr(Stats) stats = stats_new(&PLAN);
    g_autoptr(PageGames) games = page_games_new(stats);
    for (int i = 0; i < GAMES; i++) {
        const Game *game = game_numbered(1 + i * stride % GAMES);
        stats_add(stats, game);
        page_games_offer(games, game);
    }
    Choice choice = {0};
    for (GTreeNode *node = g_tree_node_first(page_games_choose(games).games); node;
         node = g_tree_node_next(node)) {
        const Game *game = g_tree_node_value(node);
        choice.holds[game->number] = true;
        choice.count++;
        choice.losses_by_fault[loser_of(game)] += game->ply_count != 1;
    }
    return choice;
}

static void a_bot_that_always_crashes_crowds_out_nothing(void **state) {
    Choice choice = choose(1);
    assert_int_equal(choice.count, PAGE_MOST_GAMES);
    assert_int_equal(choice.losses_by_fault[BLUNDERER], 100); // all that it has
    assert_in_range(choice.losses_by_fault[CRASHER], 340, 370);
    assert_in_range(choice.losses_by_fault[BUILT_IN], 30, 40);
    assert_true(choice.holds[TIMED_OUT_GAME]);
    assert_true(choice.holds[SLOW_GAME]);
}

static void the_order_of_the_record_does_not_matter(void **state) {
    Choice forwards = choose(1), backwards = choose(GAMES - 1), shuffled = choose(2311);
    assert_memory_equal(forwards.holds, backwards.holds, sizeof forwards.holds);
    assert_memory_equal(forwards.holds, shuffled.holds, sizeof forwards.holds);
}

static void faults_come_before_games_that_have_none(void **state) {
    const Run *result =
        run(MATCH "@perfect @sloppy:0.01 --games 3000 --seed 1 --record $T/many --json");
    double blunders = json_at(result->out, "bots.1.blunders");
    assert_in_range(blunders, 50, PAGE_MOST_GAMES - 50);
    assert_status(run(ARENA "report $T/many --html $T/many.html"), 0);
    assert_int_equal(count_of(scratch_read("many.html"), "{\"number\":"), PAGE_MOST_GAMES);
    assert_int_equal(count_of(scratch_read("many.html"), "\"better\":"), blunders);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_that_always_crashes_crowds_out_nothing),
        cmocka_unit_test(the_order_of_the_record_does_not_matter),
        cmocka_unit_test(faults_come_before_games_that_have_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
