// @human: sees the heaps on `console`, and types moves on stdin.
#ifndef ARENA_REFEREE_HUMAN_H
#define ARENA_REFEREE_HUMAN_H

#include "nim/position.h"

#include <stdio.h>

// Asks until the move is legal. Returns false if the human quits, stdin ends, or on an interrupt.
// `last` is the move before, or NULL.
bool human_move(FILE *console, const Position *position, const Move *last, Move *move);

#endif
