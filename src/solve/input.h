// Whole numbers between white space, as a judge writes them or a person saves them.
// A call that returns false has printed the line, the case and the cause.
#ifndef SOLVE_INPUT_H
#define SOLVE_INPUT_H

#include "common/program.h"
#include "solve/source.h"

#include <stdint.h>

#define INPUT_LARGEST UINT64_C(1000000000000000000)

typedef struct {
    const char *name;     // NULL for the command line, which has no lines to name
    const char *unit;     // what the errors count: "case" or "heap"
    uint64_t unit_number; // from 1; 0 outside any
    uint64_t number_line; // where the last number stood
    uint64_t line;        // where `ahead` stands
    int ahead;            // the first character not yet used
    Source source;
} Input;

void input_from_fd(Input *input, int fd, const char *name);
void input_from_bytes(Input *input, const char *bytes, size_t length, const char *name);

// Reads the number that `what` names, from min to max. max is at most INPUT_LARGEST.
bool input_number(Input *input, const char *what, uint64_t min, uint64_t max, uint64_t *value);

// Whether anything but white space is left: in the input, or on the last number's line.
bool input_has_more(Input *input);
bool input_line_has_more(Input *input);

// Prints an error at `number_line`, or a failed read if that is the real cause. Returns false.
PRINTF_LIKE(2) bool input_error(const Input *input, const char *format, ...);

#endif
