// The two rules of play, for heaps of any size below 2^63.
//
//   Won: finish soonest. Of the moves that leave a zero nim-sum, play the one that takes the most.
//   Lost: last longest. Take one stone from a heap whose lowest set bit is the lowest. Every
//   winning reply then takes one stone too, so the game lasts one move for each stone.
//
// Both have one shape: score every heap, and move in the first heap with the highest score.
#ifndef NIM_STRATEGY_H
#define NIM_STRATEGY_H

#include <stdint.h>

// The stones to take from this heap to leave a zero nim-sum, or 0 if no move in it does.
// The heap has to become `size ^ nim_sum`, which is a move only if that is smaller.
static inline uint64_t strategy_winning_take(uint64_t nim_sum, uint64_t size) {
    uint64_t wanted = size ^ nim_sum;
    uint64_t left = wanted < size ? wanted : size;
    return size - left;
}

// Every bit above the size's lowest set bit, so the lower that bit, the higher the score: an odd
// heap scores ...1110, then 2, 6 and 10 score ...1100, and so on. An empty heap scores 0.
static inline uint64_t strategy_losing_score(uint64_t size) {
    return size ^ -size;
}

// 0 for a heap that must not be chosen. For sizes below 128, the low byte ranks the heaps alike.
static inline uint64_t strategy_score(uint64_t nim_sum, uint64_t size) {
    return nim_sum != 0 ? strategy_winning_take(nim_sum, size) : strategy_losing_score(size);
}

// The stones to take from the heap with the highest score: the winning take, or 1 when lost.
// When lost, `wanted` is the size itself, so leaving at most `size - 1` covers both with no branch.
static inline uint64_t strategy_take(uint64_t nim_sum, uint64_t size) {
    uint64_t wanted = size ^ nim_sum;
    uint64_t left = wanted < size - 1 ? wanted : size - 1;
    return size - left;
}

#endif
