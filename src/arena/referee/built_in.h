// The players that need no process.
#ifndef ARENA_REFEREE_BUILT_IN_H
#define ARENA_REFEREE_BUILT_IN_H

#include "arena/referee/bot_spec.h"
#include "common/rng.h"
#include "nim/position.h"

// Sets the kind of a bot whose name begins with "@", or prints why it cannot.
bool built_in_prepare(BotSpec *bot);

// The move of any but @human. Stored records depend on how this draws from the generator: --resume
// promises the moves of an unbroken run.
Move built_in_move(const BotSpec *bot, const Position *position, Rng *rng);

#endif
