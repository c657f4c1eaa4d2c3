#ifndef SOLVE_COIN_MOVE_REPORT_H
#define SOLVE_COIN_MOVE_REPORT_H

#include "solve/coin_move/coin_move.h"
#include "solve/input.h"
#include "solve/total.h"

// How the table repeats that says, for each square from 0, which slides win by landing there.
typedef struct {
    uint64_t blocks; // the period, as the fewest whole blocks
    Total lead_in;   // the first square that repeats
} CoinCycle;

CoinCycle coin_find_cycle(const CoinGame *game);

// Answers every case. `explain` adds indented lines: the winning first moves, the cycle and, for a
// small start, the table.
void coin_report(Input *input, bool explain);

#endif
