// One case of Pebbles in the judge's format: n and n piles in, TAK or NIE out.
#ifndef SOLVE_PEBBLES_CASE_H
#define SOLVE_PEBBLES_CASE_H

#include "solve/cases.h"

bool pebbles_case_answer(Cases *cases);

// The answer, then the reason on an indented line.
bool pebbles_case_explain(Cases *cases);

#endif
