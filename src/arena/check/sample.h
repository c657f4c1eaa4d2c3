// The judge's sample game, read as a game of our protocol. Any legal moves and any clocks will do.
#ifndef ARENA_CHECK_SAMPLE_H
#define ARENA_CHECK_SAMPLE_H

#include "arena/check/script.h"

// Takes a script from script_read. If the arena could not have played that game, returns false, and
// the cause names the first line that it would not have sent or accepted, and what it would have.
bool sample_agrees(const ScriptStep *script, Forfeit *forfeit);

#endif
