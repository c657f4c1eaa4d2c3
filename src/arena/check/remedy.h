// What the author of a bot should do about a fault.
#ifndef ARENA_CHECK_REMEDY_H
#define ARENA_CHECK_REMEDY_H

#include "arena/check/trial.h"

// For a failed trial. It states the rule that was broken, or the next step, and never guesses at
// the bug.
void remedy_print(const Trial *trial, const GameSettings *limits);

#endif
