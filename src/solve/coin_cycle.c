#include "solve/coin_cycle.h"

static Total squares_in(const CoinGame *game, uint64_t blocks) {
    Total squares = {0};
    while (blocks-- > 0)
        total_add(&squares, (int64_t)game->block);
    return squares;
}

// Floyd's method: a walker at double speed meets a slow one inside the cycle.
static uint64_t blocks_in_a_lap(const CoinGame *game) {
    CoinWindow slow = coin_first_window(game), fast = slow;
    do {
        slow = coin_next_block(game, slow);
        fast = coin_next_block(game, coin_next_block(game, fast));
    } while (!coin_same_window(slow, fast));
    uint64_t blocks = 0;
    do {
        fast = coin_next_block(game, fast);
        blocks++;
    } while (!coin_same_window(slow, fast));
    return blocks;
}

// For two windows that start blocks, and agree a block later. Once they agree they always will.
static uint64_t squares_until_same(const CoinGame *game, CoinWindow a, CoinWindow b) {
    uint64_t low = 0, high = game->block;
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        if (coin_same_window(coin_skip_squares(game, a, middle),
                             coin_skip_squares(game, b, middle)))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

CoinCycle coin_cycle_find(const CoinGame *game) {
    CoinCycle cycle = {.blocks = blocks_in_a_lap(game)};
    cycle.period = squares_in(game, cycle.blocks);

    CoinWindow early = coin_first_window(game), late = early;
    for (uint64_t i = 0; i < cycle.blocks; i++)
        late = coin_next_block(game, late);
    for (;;) {
        CoinWindow next_early = coin_next_block(game, early),
                   next_late = coin_next_block(game, late);
        if (coin_same_window(next_early, next_late))
            break;
        early = next_early;
        late = next_late;
        total_add(&cycle.lead_in, (int64_t)game->block);
    }
    total_add(&cycle.lead_in, (int64_t)squares_until_same(game, early, late));
    // Blocks start at square 1, and a window shows the squares below its own. The result is
    // positive: square 0, the one unmarked multiple of P, never repeats.
    total_add(&cycle.lead_in, 1 - game->reach);
    return cycle;
}
