// Whole numbers between white space, as a judge writes them or a person saves them.
#ifndef SOLVE_INPUT_H
#define SOLVE_INPUT_H

#include "common/program.h"

#include <inttypes.h>
#include <stdio.h>

#define INPUT_MAX UINT64_C(1000000000000000000)

typedef struct {
    FILE *file;            // in UTF-8
    const char *name;      // NULL for the command line, which has no lines to name
    const char *marks;     // punctuation that may follow a number without a space
    int ahead;             // the first character not yet used; every kind of space is ' '
    uint64_t line;         // of `ahead`
    uint64_t number_line;  // of the last number, and so of an error
    const char *item_name; // "case" or "heap"
    uint64_t item;         // the one being read, from 1
    bool failed;           // an error was printed
} Input;

Input input_start(FILE *file, const char *name);

// Reads the number that `what` names. max is at most INPUT_MAX. Returns false after an error.
bool input_number(Input *input, const char *what, uint64_t min, uint64_t max, uint64_t *value);

// Each skips white space, and tells whether anything follows: in the input, or on this line.
bool input_has_more(Input *input);
bool input_line_has_more(Input *input);

// Prints the first error with its place, after the answers so far. Returns false.
PRINTF_LIKE(2) bool input_error(Input *input, const char *format, ...);

// A file that is the number of cases, then the cases, then nothing. A missing or extra number would
// give every later answer to the wrong question, so it is refused where the line breaks show it.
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
