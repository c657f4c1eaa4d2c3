// What the clock rule is worth: lost starts won in seeded games, beside the same strategy with no
// clock rule. It prints the table that src/bot/README.md quotes.
#include "bot/ledger.h"
#include "common/judge.h"
#include "common/rng.h"
#include "nim/move_choice.h"
#include "support/testing.h"

enum { GAMES = 20000, SLIP_PERCENT = 5, EVERY_TURN = MAX_STONES };

// The judge charges us from least_ms to most_ms on each turn from `first` to `last`.
typedef struct {
    int least_ms, most_ms, first, last;
} Charge;

static MoveTable table;
static Position starts[GAMES];

// The number of heaps is uniform, then their total, then the split.
static Position random_start(Rng *rng) {
    Position position = {0};
    int count = rng_between(rng, 1, MAX_HEAPS), size = 1;
    for (int gaps = rng_between(rng, count, MAX_STONES) - 1; gaps > 0; gaps--, size++)
        if (rng_between(rng, 1, gaps) < count - position.count) {
            position_add_heap(&position, size);
            size = 0;
        }
    position_add_heap(&position, size);
    return position;
}

static Move random_move(const Position *position, Rng *rng) {
    Move move = {0, rng_between(rng, 1, position->stones)};
    while (move.take > position->heaps[move.heap])
        move.take -= position->heaps[move.heap++];
    return move;
}

// A slip, or else a random winning move, or else one stone from the largest heap.
static Move opponent_move(const Position *position, Rng *rng) {
    if (rng_between(rng, 1, 100) <= SLIP_PERCENT)
        return random_move(position, rng);
    Move winning[MAX_HEAPS];
    int count = 0, largest = 0;
    for (int heap = 0; heap < position->count; heap++) {
        int take = (int)strategy_winning_take(position->nim_sum, position->heaps[heap]);
        if (take > 0)
            winning[count++] = (Move){heap, take};
        largest = position->heaps[heap] > position->heaps[largest] ? heap : largest;
    }
    return count > 0 ? winning[rng_between(rng, 0, count - 1)] : (Move){largest, 1};
}

static bool wins(uint64_t game, Charge charge, bool minds_clock) {
    Rng opponent = rng_stream(2, game), judge = rng_stream(3, game);
    Position position = starts[game];
    Ledger ledger = {0};
    for (int turn = 1, left_ms = JUDGE_GAME_MS; position.stones > 0; turn++) {
        ledger_open_turn(&ledger, left_ms, JUDGE_GAME_MS);
        int turns = minds_clock ? ledger_affordable_turns(&ledger) : UNLIMITED_TURNS;
        position_play(&position, move_table_choose(&table, &position, turns));
        if (turn >= charge.first && turn <= charge.last)
            left_ms -= rng_between(&judge, charge.least_ms, charge.most_ms);
        if (left_ms <= 0 || position.stones == 0)
            return left_ms > 0;
        position_play(&position, opponent_move(&position, &opponent));
    }
    return false;
}

static double percent(int games) {
    return 100.0 * games / (double)GAMES;
}

// The points that the clock rule adds to the share of games won.
static double gain(const char *name, Charge charge) {
    int blind = 0, minding = 0;
    for (uint64_t game = 0; game < GAMES; game++) {
        blind += wins(game, charge, false);
        minding += wins(game, charge, true);
    }
    print_message("%-40s ignoring the clock %4.1f%%, minding it %4.1f%%\n", name, percent(blind),
                  percent(minding));
    assert_true(blind > GAMES / 20);
    return percent(minding - blind);
}

static void stalls_of_up_to_six_turns_cost_no_win(void **state) {
    assert_true(gain("nothing", (Charge){0}) == 0);
    assert_true(gain("150 ms on each of the first four turns", (Charge){150, 150, 1, 4}) == 0);
    assert_true(gain("100 ms on turns 3 to 8", (Charge){100, 100, 3, 8}) == 0);
}

static void a_slow_judge_costs_fewer_wins(void **state) {
    assert_true(gain("25 ms a turn", (Charge){25, 25, 1, EVERY_TURN}) > 0);
    assert_true(gain("40 ms a turn", (Charge){40, 40, 1, EVERY_TURN}) >= 4);
    assert_true(gain("60 ms a turn", (Charge){60, 60, 1, EVERY_TURN}) >= 4);
    assert_true(gain("20 to 60 ms, at random", (Charge){20, 60, 1, EVERY_TURN}) > 0);
}

static void the_known_limits_get_no_worse(void **state) {
    assert_true(gain("100 ms a turn", (Charge){100, 100, 1, EVERY_TURN}) >= -0.5);
    assert_true(gain("80 ms on turns 3 to 10", (Charge){80, 80, 3, 10}) >= -9);
}

int main(void) {
    move_table_fill(&table);
    Rng rng = {1};
    for (int game = 0; game < GAMES; game += !position_is_won(&starts[game]))
        starts[game] = random_start(&rng);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stalls_of_up_to_six_turns_cost_no_win),
        cmocka_unit_test(a_slow_judge_costs_fewer_wins),
        cmocka_unit_test(the_known_limits_get_no_worse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
