// Whole numbers between white space, as a judge writes them or a person saves them.
#ifndef SOLVE_INPUT_H
#define SOLVE_INPUT_H

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>

#define INPUT_MAX UINT64_C(1000000000000000000)

typedef enum { INPUT_BYTES, INPUT_UTF16_LE, INPUT_UTF16_BE } InputEncoding;

typedef struct {
    FILE *file;
    InputEncoding encoding;
    const char *marks;     // punctuation that may follow a number without a space
    int ahead;             // the first character not yet used; every kind of space is ' '
    uint64_t line;         // of `ahead`
    uint64_t number_line;  // of the last number, and so of an error
    const char *item_name; // "case" or "heap"
    uint64_t item, items;  // the one being read, from 1, and how many were announced
    char error[320];       // the first error; empty if none
} Input;

// `first` is the file's first byte, which the caller has read.
Input input_start(FILE *file, InputEncoding encoding, int first);

// Reads the number that `what` names. max is at most INPUT_MAX. Returns false after an error.
bool input_number(Input *input, const char *what, uint64_t min, uint64_t max, uint64_t *value);

// Each skips white space, and tells whether anything follows: in the input, or on this line.
bool input_has_more(Input *input);
bool input_line_has_more(Input *input);

// For a file that is the number of cases, then the cases, then nothing: whether a case comes next.
bool input_next_case(Input *input);

// Sets the error, unless there is one already. Returns false.
__attribute__((format(printf, 2, 3))) bool input_error(Input *input, const char *format, ...);

#endif
