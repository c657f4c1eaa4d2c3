// The frame of both judges' files: the number of cases, then the cases, then nothing.
#ifndef SOLVE_CASES_H
#define SOLVE_CASES_H

#include "solve/input.h"

typedef struct {
    Input *input;
    uint64_t count;
    bool in_lines;       // the count had a line to itself, so the line breaks mean something
    uint64_t first_line; // of the case being read
    bool began_mid_line;
    bool list_wrapped;  // the last case's list began below its count, and took several lines
    uint64_t list_line; // where the case's list began, if below its count; else 0
} Cases;

// Reads one case, calls cases_end_case, and prints the answer. Returns false after an error.
typedef bool (*CaseSolver)(Cases *cases);

// Answers every case, and returns the program's exit status.
int cases_solve(Input *input, CaseSolver solve);

// For a case that is a count and a list; call it between the two.
// Refuses a count that shares its line just after a list that wrapped. That is what it looks like
// when a short list has swallowed the next count.
bool cases_begin_list(Cases *cases);

// Refuses a case that both runs over a line break and shares a line with another. That is what a
// missing or extra number looks like, and every later answer would be to the wrong question.
bool cases_end_case(Cases *cases);

#endif
