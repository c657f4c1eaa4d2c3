#ifndef SOLVE_COIN_EXPLAIN_H
#define SOLVE_COIN_EXPLAIN_H

#include "solve/cases.h"

// Answers a case of the Coin Move Game, then gives the reasons on indented lines: the winning first
// moves, the cycle and, for a small start, the table.
bool coin_explain_case(Cases *cases);

#endif
