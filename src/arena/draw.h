// Positions as people read them.
#ifndef ARENA_DRAW_H
#define ARENA_DRAW_H

#include "nim/position.h"

#include <stdio.h>

enum { DRAW_SIZES_ROOM = 4 * MAX_HEAPS + 1 };

// One row a heap, one `o` a stone. Those that `move` takes, if it is not NULL, are an `x`.
void draw_heaps(FILE *file, const Position *position, const Move *move);

// Writes "3 1 4", and returns `text`.
char *draw_sizes(char text[DRAW_SIZES_ROOM], const Position *position);

#endif
