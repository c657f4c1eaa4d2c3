// What the rows work on, from the arena's own code.
#ifndef MICRO_SAMPLES_H
#define MICRO_SAMPLES_H

#include "nim/position.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SCRIPT_TURNS = 50 };

// The judge's side of the longest game, from 50 50, cut into the messages that a pipe would carry.
typedef struct {
    char bytes[SCRIPT_TURNS * 64];
    size_t ends[1 + SCRIPT_TURNS + 1];
} Script;

void samples_script(Script *script);

// Random starts, half won and half lost, in random order.
void samples_shuffled(Position *positions, int count);

#ifdef __cplusplus
}
#endif

#endif
