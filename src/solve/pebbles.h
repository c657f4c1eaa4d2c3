// Pebbles: take stones from one pile, leaving the piles non-decreasing. Whoever cannot move loses.
//
// Pair the piles from the right, with an empty pile in front if their number is odd. The game is
// Nim on the gaps within the pairs, so the piles are seen once, in order, and not kept.
#ifndef SOLVE_PEBBLES_H
#define SOLVE_PEBBLES_H

#include <stdbool.h>
#include <stdint.h>

enum { PEBBLES_MAX_PILES = 10000000 };

typedef struct {
    uint64_t pile; // the pair's right one, from 1
    uint64_t size; // of that pile
    uint64_t gap;
} PebblesPair;

typedef struct {
    uint64_t count, added;
    uint64_t last;    // the size of the last pile added
    uint64_t nim_sum; // of the gaps
    uint64_t bits_seen;
    PebblesPair with_bit[64]; // a pair whose gap has that bit: one of these has a winning move
} Pebbles;

typedef struct {
    uint64_t pile; // from 1
    uint64_t take, left;
} PebblesMove;

void pebbles_start(Pebbles *pebbles, uint64_t count);

// The size must be at least `last`.
void pebbles_add(Pebbles *pebbles, uint64_t size);

// For the player to move, once every pile is added.
static inline bool pebbles_is_won(const Pebbles *pebbles) {
    return pebbles->nim_sum != 0;
}

// The game must be won.
PebblesMove pebbles_winning_move(const Pebbles *pebbles);

#endif
