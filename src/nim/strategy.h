// The two rules of best play, for heaps of any size below 2^63.
//
//   Won: finish soonest. Of the moves that leave a zero nim-sum, take the most stones.
//   Lost: last longest. Take one stone from a heap whose lowest set bit is the lowest. Every
//   winning reply then takes one stone too, so the game lasts one move per stone.
//
// Both have one shape: score every heap, and move in the first heap with the highest score.
#ifndef NIM_STRATEGY_H
#define NIM_STRATEGY_H

#include <stdint.h>

// The take from this heap that leaves a zero nim-sum, or 0 if there is none.
// With the minimum as a step of its own, compilers fill the table sixteen bytes at a time.
static inline uint64_t strategy_winning_take(uint64_t nim_sum, uint64_t size) {
    uint64_t left = (size ^ nim_sum) < size ? size ^ nim_sum : size;
    return size - left;
}

// 0 for a heap that must not be chosen. For sizes below 128 the low byte keeps the same order.
static inline uint64_t strategy_score(uint64_t nim_sum, uint64_t size) {
    uint64_t bits_above_lowest = size ^ (0 - size);
    return nim_sum != 0 ? strategy_winning_take(nim_sum, size) : bits_above_lowest;
}

// The stones to take from the heap with the best score: the winning take, or 1 when lost.
// As a minimum, so that no compiler makes a branch of it.
static inline uint64_t strategy_take(uint64_t nim_sum, uint64_t size) {
    return size - ((size ^ nim_sum) < size - 1 ? size ^ nim_sum : size - 1);
}

#endif
