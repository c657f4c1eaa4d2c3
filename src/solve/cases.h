// nimsolve's walk through a file of cases, in constant memory. It watches for a missing or extra
// number, which would give every later answer to the wrong question. It cannot see a slip that
// leaves a well-formed file, and the submissions do not look.
#ifndef SOLVE_CASES_H
#define SOLVE_CASES_H

#include "solve/input.h"

typedef struct {
    Input *input;
    bool count_alone;    // the number of cases has a line to itself
    uint64_t first_line; // of the case being read
    bool began_mid_line;
} Cases;

// Whether a case comes next, and its answer could still be written.
bool cases_next(Cases *cases);

// Call it between reading a case and answering it. Where the number of cases has a line to itself,
// it refuses a case that both runs over a line break and shares a line with another.
bool cases_check_lines(Cases *cases);

#endif
