// A move from 11 KB of the strategy's scores, in the same instructions for every position.
#ifndef NIM_MOVE_CHOICE_H
#define NIM_MOVE_CHOICE_H

#include "nim/position.h"
#include "nim/strategy.h"

#include <assert.h>

enum {
    MOVE_TABLE_BY_SIZE = MAX_STONES + 1, // past every nim-sum: a row that scores a heap by its size
    MOVE_TABLE_SIZES = (MAX_STONES / 16 + 1) * 16, // whole vectors, which fill faster
};

typedef struct {
    uint8_t scores[MOVE_TABLE_BY_SIZE + 1][MOVE_TABLE_SIZES]; // by nim-sum and heap size
} MoveTable;

static inline void move_table_fill(MoveTable *table) {
    static_assert(MAX_STONES < 128, "a score must keep its order in one byte");
    for (unsigned size = 0; size < MOVE_TABLE_SIZES; size++) {
        table->scores[0][size] = (uint8_t)strategy_score(0, size);
        table->scores[MOVE_TABLE_BY_SIZE][size] = (uint8_t)size;
    }
    for (uint8_t nim_sum = 1; nim_sum <= (uint8_t)MAX_STONES; nim_sum++)
        for (uint8_t size = 0; size < (uint8_t)MOVE_TABLE_SIZES; size++)
            table->scores[nim_sum][size] = (uint8_t)strategy_score(nim_sum, size);
}

// The best move, unless the position is lost and its longest game needs more turns than we have.
// Then it takes from the largest heap, a stone more for each turn too many. A stone must be left.
static inline Move move_table_choose(const MoveTable *table, const Position *position, int turns) {
    int too_many = position->stones / 2 - turns;
    int shorten = !position_is_won(position) & (too_many > 0);
    int row = position->nim_sum + shorten * MOVE_TABLE_BY_SIZE;
    // A key is the score above the heap's number, counted down so that the first heap wins a tie.
    enum { HEAP_BITS = 4, HEAP_MASK = (1 << HEAP_BITS) - 1 };
    int best = 0;
#pragma GCC unroll 10
    for (int heap = 0; heap < MAX_HEAPS; heap++) {
        int key = (table->scores[row][position->heaps[heap]] << HEAP_BITS) + (HEAP_MASK - heap);
        best = key > best ? key : best;
    }
    int score = best >> HEAP_BITS;
    int take = (int)strategy_take(position->nim_sum, (uint64_t)score) + shorten * too_many;
    Move move = {HEAP_MASK - (best & HEAP_MASK), take < score ? take : score};
    return move;
}

#endif
