// The judge's input: whole numbers in ASCII, between any white space.
#ifndef SOLVE_SUBMISSION_H
#define SOLVE_SUBMISSION_H

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const int64_t LARGEST = 1000000000000000000;

static inline uint64_t read_number(FILE *input, const char *name, int64_t min, int64_t max) {
    int64_t number;
    unsigned char after = ' ';
    if (fscanf(input, "%" SCNd64 "%c", &number, &after) >= 1 && isspace(after) && number >= min &&
        number <= max)
        return (uint64_t)number;
    fprintf(stderr, "expected %s: ASCII digits, from %" PRId64 " to %" PRId64 "\n", name, min, max);
    exit(2);
}

// Returns the exit status.
static inline int finish(FILE *input) {
    if (fflush(stdout) != 0 || ferror(stdout))
        perror("cannot write the output");
    else if (fscanf(input, " %*c") != EOF)
        fputs("extra input after the last case\n", stderr);
    else
        return 0;
    return 2;
}

#endif
