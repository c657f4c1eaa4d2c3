// @human's terminal.
#ifndef ARENA_REFEREE_HUMAN_H
#define ARENA_REFEREE_HUMAN_H

#include "arena/os/process.h"
#include "nim/position.h"

#include <stdio.h>

// Shows @human the heaps on `console`, and asks on stdin until the move is legal. `last` is the
// move before, or NULL. Returns false if the human quits, stdin ends, or on an interrupt.
bool human_move(FILE *console, Process *opponent, const Position *position, const Move *last,
                Move *move);

#endif
