// The strategy's scores for every position within the judge's limits: 11 KB, one row read a move.
#ifndef NIM_MOVE_TABLE_H
#define NIM_MOVE_TABLE_H

#include "nim/position.h"
#include "nim/strategy.h"

enum {
    MOVE_TABLE_NIM_SUMS = MAX_STONES + 1,   // an XOR never exceeds the sum
    MOVE_TABLE_SWEEP = MOVE_TABLE_NIM_SUMS, // one more row, which takes the largest heap whole
    MOVE_TABLE_SIZES = (MAX_STONES / 16 + 1) * 16, // whole vectors, which fill faster
};

typedef struct {
    uint8_t scores[MOVE_TABLE_SWEEP + 1][MOVE_TABLE_SIZES]; // by row and heap size
} MoveTable;

void move_table_fill(MoveTable *table);

// The best of ten heaps, in the same instructions for every position. A stone must be left.
static inline Move move_table_pick(const MoveTable *table, unsigned row, const Position *position) {
    // A key is the score above the heap's number, counted down so that the first heap wins a tie.
    enum { HEAP_BITS = 4, HEAP_MASK = (1 << HEAP_BITS) - 1 };
    const uint8_t *scores = table->scores[row];
    int best = 0;
#pragma GCC unroll 10
    for (int heap = 0; heap < MAX_HEAPS; heap++) {
        int key = (scores[position->heaps[heap]] << HEAP_BITS) + (HEAP_MASK - heap);
        best = key > best ? key : best;
    }
    Move move = {HEAP_MASK - (best & HEAP_MASK),
                 (int)strategy_take(row, (uint64_t)(best >> HEAP_BITS))};
    return move;
}

// The move that wins soonest or loses latest.
static inline Move move_table_best(const MoveTable *table, const Position *position) {
    return move_table_pick(table, position->nim_sum, position);
}

#endif
