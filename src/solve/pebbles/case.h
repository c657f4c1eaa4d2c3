#ifndef SOLVE_PEBBLES_CASE_H
#define SOLVE_PEBBLES_CASE_H

#include "solve/input.h"
#include "solve/pebbles/pebbles.h"

// A case is n, then n piles. Both readers return false after an error.
static inline bool pebbles_read_count(Input *input, Pebbles *pebbles) {
    pebbles->added = pebbles->last = pebbles->nim_sum = 0;
    return input_number(input, "the number of piles", 0, 10000000, &pebbles->count);
}

static inline bool pebbles_read_pile(Input *input, Pebbles *pebbles) {
    uint64_t size;
    if (!input_number(input, "a pile", 0, INPUT_MAX, &size))
        return false;
    if (size < pebbles->last)
        return input_error(input,
                           "the piles must not decrease, but pile %" PRIu64 " is %" PRIu64
                           ", after %" PRIu64,
                           pebbles->added + 1, size, pebbles->last);
    pebbles_add(pebbles, size);
    return true;
}

#endif
