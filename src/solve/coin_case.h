// One case of the Coin Move Game in the judge's format: P K S in, a square or -1 out.
#ifndef SOLVE_COIN_CASE_H
#define SOLVE_COIN_CASE_H

#include "solve/cases.h"
#include "solve/coin_move.h"

bool coin_case_answer(Cases *cases);

// As coin_case_answer, and hands over the case.
bool coin_case_solve(Cases *cases, CoinGame *game, uint64_t *start);

#endif
