// Best play with no clock to mind. The bot has one, so its file holds move_choice.h alone.
#ifndef NIM_MOVE_TABLE_H
#define NIM_MOVE_TABLE_H

#include "nim/move_choice.h"

// The move that wins soonest or loses latest. A stone must be left.
static inline Move move_table_best(const MoveTable *table, const Position *position) {
    return move_table_choose(table, position, MAX_STONES);
}

#endif
