// A Nim position within the judge's limits, and the rules of a move.
#ifndef NIM_POSITION_H
#define NIM_POSITION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_HEAPS = 10, MAX_STONES = 100 };

// All zero is the position with no heaps. Sizes past `count` stay 0, so loops can run to MAX_HEAPS.
typedef struct {
    uint8_t heaps[MAX_HEAPS];
    uint8_t count;
    uint8_t stones;  // the sum of the heaps
    uint8_t nim_sum; // their XOR, which each move keeps up to date
} Position;

typedef struct {
    int heap; // from 0; the protocol counts from 1
    int take;
} Move;

// Returns NULL, or the limit that the heap would break.
static inline const char *position_add_heap(Position *position, int64_t size) {
    if (position->count == MAX_HEAPS)
        return "more than 10 heaps";
    if (size < 1 || size > MAX_STONES)
        return "a heap must be a whole number from 1 to 100";
    if (position->stones + size > MAX_STONES)
        return "more than 100 stones in all";
    position->heaps[position->count++] = (uint8_t)size;
    position->stones = (uint8_t)(position->stones + size);
    position->nim_sum = (uint8_t)(position->nim_sum ^ size);
    return NULL;
}

// Whether the player to move wins against best play.
static inline bool position_is_won(const Position *position) {
    return position->nim_sum != 0;
}

static inline bool position_allows(const Position *position, Move move) {
    bool heap_exists = move.heap >= 0 && move.heap < position->count;
    return heap_exists && move.take >= 1 && move.take <= position->heaps[move.heap];
}

// The move must be allowed.
static inline void position_play(Position *position, Move move) {
    int before = position->heaps[move.heap];
    int after = before - move.take;
    position->heaps[move.heap] = (uint8_t)after;
    position->stones = (uint8_t)(position->stones - move.take);
    position->nim_sum = (uint8_t)(position->nim_sum ^ before ^ after);
}

#endif
