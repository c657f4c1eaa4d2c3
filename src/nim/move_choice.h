// A move from 4 KB of the strategy's scores, in the same instructions for every position.
#ifndef NIM_MOVE_CHOICE_H
#define NIM_MOVE_CHOICE_H

#include "nim/position.h"
#include "nim/strategy.h"

#include <assert.h>

// A row for each nim-sum below 64 scores each size below 64. Only one heap can be larger, and then
// so is the nim-sum, and the move is in that heap: a last, longer row scores a heap by its size.
enum { MOVE_TABLE_ROW = 64, MOVE_TABLE_BY_SIZE = MOVE_TABLE_ROW * MOVE_TABLE_ROW };
static_assert(MAX_STONES < 2 * MOVE_TABLE_ROW, "two heaps must not outgrow a row");

typedef struct {
    uint8_t scores[MOVE_TABLE_BY_SIZE + 2 * MOVE_TABLE_ROW]; // all even
} MoveTable;

static inline void move_table_fill(MoveTable *table) {
    for (uint8_t size = 0; size < (uint8_t)MOVE_TABLE_ROW; size++)
        table->scores[size] = (uint8_t)strategy_score(0, size);
    for (uint8_t sum = 1; sum < (uint8_t)MOVE_TABLE_ROW; sum++)
        for (uint8_t size = 0; size < (uint8_t)MOVE_TABLE_ROW; size++)
            table->scores[sum * MOVE_TABLE_ROW + size] = (uint8_t)(2 * strategy_score(sum, size));
    for (int size = 0; size < 2 * MOVE_TABLE_ROW; size++)
        table->scores[MOVE_TABLE_BY_SIZE + size] = (uint8_t)(2 * size);
}

// The best move, unless the position is lost and its longest game needs more turns than we have.
// Then it takes from the largest heap, a stone more for each turn too many. A stone must be left.
static inline Move move_table_choose(const MoveTable *table, const Position *position, int turns) {
    int too_many = position->stones / 2 - turns;
    int shorten = !position_is_won(position) & (too_many > 0);
    int row = position->nim_sum * MOVE_TABLE_ROW + shorten * MOVE_TABLE_BY_SIZE;
    const uint8_t *scores = table->scores + (row < MOVE_TABLE_BY_SIZE ? row : MOVE_TABLE_BY_SIZE);
    // An even score times 8 has four free bits, for the heap's number: counted down, to break ties.
    enum { HEAP_MASK = 15 };
    int best = 0;
#pragma GCC unroll 10
    for (int heap = 0; heap < MAX_HEAPS; heap++) {
        int key = scores[position->heaps[heap]] * 8 + (HEAP_MASK - heap);
        best = key > best ? key : best;
    }
    int heap = HEAP_MASK - (best & HEAP_MASK);
    uint8_t size = position->heaps[heap];
    int take = (int)strategy_take(position->nim_sum, size) + shorten * too_many;
    Move move = {heap, take < size ? take : size};
    return move;
}

#endif
