// Chooses a move from a table of the strategy's scores, in the same instructions in every position.
#ifndef NIM_MOVE_CHOICE_H
#define NIM_MOVE_CHOICE_H

#include "common/branchless.h"
#include "nim/position.h"
#include "nim/strategy.h"

#include <assert.h>
#include <limits.h>

// A row of the table gives the score of each heap size. There is a row for each nim-sum below 64,
// with the sizes below 64. That is enough, because at most one heap can hold 64 stones or more. If
// one does, the nim-sum is 64 or more too, and the only winning move is in that heap, the largest.
// So one last row, which has every size, serves to find the largest heap: its score is the size.
enum { ROW_LENGTH = 64, LARGEST_HEAP_ROW = 64 };
static_assert(MAX_STONES < 2 * ROW_LENGTH, "at most one heap may be too large for a row");

typedef struct {
    uint8_t scores[LARGEST_HEAP_ROW * ROW_LENGTH + MAX_STONES + 1]; // row after row
} MoveTable;

static inline void move_table_fill(MoveTable *table) {
    // With the lost row apart, and counters of one byte, compilers fill sixteen scores at a time.
    for (uint8_t size = 0; size < (uint8_t)ROW_LENGTH; size++)
        table->scores[size] = (uint8_t)strategy_score(0, size);
    for (uint8_t nim_sum = 1; nim_sum < (uint8_t)LARGEST_HEAP_ROW; nim_sum++)
        for (uint8_t size = 0; size < (uint8_t)ROW_LENGTH; size++)
            table->scores[nim_sum * ROW_LENGTH + size] = (uint8_t)strategy_score(nim_sum, size);
    for (int size = 0; size <= MAX_STONES; size++)
        table->scores[LARGEST_HEAP_ROW * ROW_LENGTH + size] = (uint8_t)size;
}

// The first heap with the highest score in that row.
static inline int move_table_top_heap(const MoveTable *table, int row, const Position *position) {
    static_assert(MAX_HEAPS <= 16, "a heap's number must fit in four bits");
    const uint8_t *scores = &table->scores[row * ROW_LENGTH];
    // A key holds the score, and below it the heap's number, counted down so that the first wins.
    int top_key = 0;
#pragma GCC unroll 10
    for (int heap = 0; heap < MAX_HEAPS; heap++) {
        int score = scores[position->heaps[heap]];
        top_key = int_max(top_key, score << 4 | (15 - heap));
    }
    return 15 - (top_key & 15);
}

enum { UNLIMITED_TURNS = INT_MAX };

// The move for a player whose clock can pay for so many turns, this one included. A stone must be
// left. It is the strategy's move, unless the position is lost and the turns are too few for its
// longest game, which needs one for every two stones. Then the game is shortened at once: the move
// is in the largest heap, and takes the usual stone and one more for each turn that is lacking.
// The opponent's reply usually takes as many, which leaves a game that the clock can pay for.
static inline Move move_table_choose(const MoveTable *table, const Position *position, int turns) {
    int turns_lacking = position->stones / 2 - turns;
    bool shorten = !position_is_won(position) & (turns_lacking > 0);

    int usual_row = int_min(position->nim_sum, LARGEST_HEAP_ROW);
    int row = int_select(shorten, LARGEST_HEAP_ROW, usual_row);
    int heap = move_table_top_heap(table, row, position);

    uint8_t size = position->heaps[heap];
    int usual_take = (int)strategy_take(position->nim_sum, size);
    int take = int_select(shorten, int_min(1 + turns_lacking, size), usual_take);
    Move move = {heap, take};
    return move;
}

#endif
