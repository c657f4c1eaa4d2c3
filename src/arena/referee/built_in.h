// The players that need no process.
#ifndef ARENA_REFEREE_BUILT_IN_H
#define ARENA_REFEREE_BUILT_IN_H

#include "arena/referee/bot_spec.h"
#include "common/rng.h"
#include "nim/position.h"

#include <stdio.h>

// Sets the kind of a bot whose name begins with "@", or prints why it cannot.
bool built_in_prepare(BotSpec *bot);

// @perfect's, which wins soonest or loses latest. A stone must be left.
Move best_move(const Position *position);

// The move of any but @human. Stored records depend on how this draws from the generator: --resume
// promises the moves of an unbroken run.
Move built_in_move(const BotSpec *bot, const Position *position, Rng *rng);

// Shows @human the heaps on `console`, and asks on stdin until the move is legal. `last` is the
// move before, or NULL. Returns false if the human quits, stdin ends, or on an interrupt.
bool human_move(FILE *console, Process *opponent, const Position *position, const Move *last,
                Move *move);

#endif
