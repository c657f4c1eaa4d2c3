// A Nim position of any size, by the rules that fill the bot's table.
#ifndef SOLVE_NIM_REPORT_H
#define SOLVE_NIM_REPORT_H

#include "solve/input.h"
#include "solve/total.h"

typedef struct {
    const uint64_t *heaps;
    size_t count;
    uint64_t nim_sum;   // not 0 exactly when the player to move wins
    size_t best_heap;   // from 0
    uint64_t best_take; // 0 if no stone is left
    Total moves_left;   // of both players together, under best play
} NimAnalysis;

// Reads the whole input as "3 1 4", as "[3, 1, 4]", or in the judge's form. Returns the heaps,
// which hold until the next call, or NULL after an error.
const uint64_t *nim_read_heaps(Input *input, size_t *count);

NimAnalysis nim_analyze(const uint64_t *heaps, size_t count);

// Prints the analysis of the input. `explain` adds the heaps in binary, and why the move is best.
void nim_report(Input *input, bool as_json, bool explain);

#endif
