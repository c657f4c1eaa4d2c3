// Pebbles: take stones from one pile, leaving the piles non-decreasing. Whoever cannot move loses.
//
// Pair the piles from the right, with an empty pile in front if their number is odd. The game is
// Nim on the gaps within the pairs: the first player wins exactly if their XOR is not 0.
#ifndef SOLVE_PEBBLES_PEBBLES_H
#define SOLVE_PEBBLES_PEBBLES_H

#include <stdint.h>

// The gap of the pair that this pile ends, or 0 if it begins one.
static inline uint64_t pebbles_gap(uint64_t previous, uint64_t pile, uint64_t piles_after) {
    return piles_after % 2 == 0 ? pile - previous : 0;
}

#endif
