#ifndef SOLVE_NIM_HEAPS_H
#define SOLVE_NIM_HEAPS_H

#include "solve/input.h"

// Reads the whole input as "3 1 4", as "[3, 1, 4]", or in the judge's form. Returns the heaps,
// which hold until the next call, or NULL after an error.
const uint64_t *nim_read_heaps(Input *input, size_t *count);

#endif
