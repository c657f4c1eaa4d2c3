#include "arena/referee/built_in.h"

#include "arena/referee/game.h"
#include "nim/strategy.h"

// Returns how many there are.
static int list_winning_moves(const Position *position, Move moves[MAX_HEAPS]) {
    int count = 0;
    for (int heap = 0; heap < position->count; heap++) {
        int take = (int)strategy_winning_take(position->nim_sum, position->heaps[heap]);
        if (take > 0)
            moves[count++] = (Move){heap, take};
    }
    return count;
}

// Every legal move is equally likely: there is one for each stone.
static Move random_move(const Position *position, Rng *rng) {
    Move move = {0, rng_between(rng, 1, position->stones)};
    while (move.take > position->heaps[move.heap])
        move.take -= position->heaps[move.heap++];
    return move;
}

static Move one_from_largest(const Position *position) {
    Move move = {0, 1};
    for (int heap = 1; heap < position->count; heap++)
        if (position->heaps[heap] > position->heaps[move.heap])
            move.heap = heap;
    return move;
}

Move built_in_move(const BotSpec *bot, const Position *position, Rng *rng) {
    if (bot->kind == BOT_PERFECT)
        return best_move(position);
    Move winning[MAX_HEAPS];
    int count = list_winning_moves(position, winning);
    if (bot->kind == BOT_TEXTBOOK)
        return count > 0 ? winning[0] : one_from_largest(position);
    if (count == 0 || rng_fraction(rng) < bot->slip)
        return random_move(position, rng);
    return winning[rng_between(rng, 0, count - 1)];
}
