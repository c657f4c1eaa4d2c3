#include "nim/position.h"

#include <stddef.h>

const char *position_add_heap(Position *position, int64_t size) {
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

int position_heaps_left(const Position *position) {
    int left = 0;
    for (int heap = 0; heap < MAX_HEAPS; heap++)
        left += position->heaps[heap] != 0;
    return left;
}
