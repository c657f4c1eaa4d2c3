#ifndef ARENA_REFEREE_BUILT_IN_H
#define ARENA_REFEREE_BUILT_IN_H

#include "arena/referee/bot_spec.h"
#include "common/rng.h"
#include "nim/position.h"

// The move of @perfect, @textbook, @sloppy or @random. Stored records depend on how this draws
// from the generator: --resume promises the moves of an unbroken run.
Move built_in_move(const BotSpec *bot, const Position *position, Rng *rng);

#endif
