// Where the Coin Move table starts to repeat, and how soon. The table says, for each square from 0,
// which slides win by landing there.
#ifndef SOLVE_COIN_CYCLE_H
#define SOLVE_COIN_CYCLE_H

#include "solve/coin_move.h"
#include "solve/total.h"

typedef struct {
    uint64_t blocks; // the fewest whole blocks after which it repeats, marks and all
    Total period;    // the same in squares
    Total lead_in;   // the first square that repeats
} CoinCycle;

CoinCycle coin_cycle_find(const CoinGame *game);

#endif
