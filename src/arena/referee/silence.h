// Slow, or silent? Finds out why a program has not replied in time.
#ifndef ARENA_REFEREE_SILENCE_H
#define ARENA_REFEREE_SILENCE_H

#include "arena/referee/bot_spec.h"
#include "arena/referee/game.h"

// A reply that a running program still owes, though its time is up.
typedef struct {
    const BotSpec *bot;
    Process *process;
    int64_t asked_ns; // when its time began
    int64_t pauses;   // interrupt_pauses() before it was spawned
} Silence;

// Looks at the program. Unless it is waiting for input, waits for a late reply, for as long as the
// settings allow. Adds the finding to the forfeit's cause, and sets its fields to match.
//
// That takes time, so it is done once for each BotSpec, and later calls add nothing. Nor does a
// call that meets an interrupt or a pause, which leaves the look to the next.
void silence_examine(const Silence *silence, const GameSettings *settings, Forfeit *forfeit);

#endif
