// Pebbles: take stones from one pile, leaving the piles non-decreasing. Whoever cannot move loses.
//
// Pair the piles from the right, with an empty pile in front if their number is odd. The game is
// Nim on the gaps within the pairs, so the piles are seen once, in order, and not kept.
#ifndef SOLVE_PEBBLES_PEBBLES_H
#define SOLVE_PEBBLES_PEBBLES_H

#include <stdint.h>

typedef struct {
    uint64_t count, added;
    uint64_t last;    // the size of the last pile added
    uint64_t nim_sum; // of the gaps; with every pile added, not 0 exactly if the first player wins
} Pebbles;

// The size must be at least `last`.
static inline void pebbles_add(Pebbles *pebbles, uint64_t size) {
    pebbles->added++;
    if ((pebbles->count - pebbles->added) % 2 == 0) // the right pile of its pair
        pebbles->nim_sum ^= size - pebbles->last;
    pebbles->last = size;
}

static inline const char *pebbles_answer(const Pebbles *pebbles) {
    return pebbles->nim_sum != 0 ? "TAK" : "NIE";
}

#endif
