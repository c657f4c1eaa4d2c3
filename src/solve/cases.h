// A file that is the number of cases, then the cases, then nothing. A missing or extra number would
// give every later answer to the wrong question, so it is refused where the line breaks show it.
#ifndef SOLVE_CASES_H
#define SOLVE_CASES_H

#include "solve/input.h"

typedef struct {
    Input *input;
    uint64_t count;      // as the file announces it
    bool count_alone;    // on its line
    uint64_t first_line; // of the case being read
    bool began_mid_line;
} Cases;

// Whether a case comes next, and its answer could still be written.
bool cases_next(Cases *cases);

// Call it between reading a case and answering it. Where the number of cases has a line to itself,
// it refuses a case that both runs over a line break and shares a line with another.
bool cases_check_lines(Cases *cases);

#endif
