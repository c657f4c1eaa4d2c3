// A Nim position of any size, by the rules that fill the bot's table.
#ifndef SOLVE_ANALYSIS_H
#define SOLVE_ANALYSIS_H

#include "solve/total.h"

#include <stddef.h>

typedef struct {
    uint64_t nim_sum;   // not 0 exactly when the player to move wins
    size_t best_heap;   // from 0
    uint64_t best_take; // 0 if no stone is left
    Total moves_left;   // of both players together, under best play
} Analysis;

// Each heap is at most 10^18.
Analysis analysis_of(const uint64_t *heaps, size_t count);

#endif
