// Checks a program, and prints a line for each test. Each returns the exit status.
#ifndef ARENA_CHECK_CHECK_H
#define ARENA_CHECK_CHECK_H

#include "arena/check/script.h"

// The judge's sample, unless that is NULL; then the protocol, its dialects, both seats of a spread
// of starts, and the quality of its play.
int check_all(const BotSpec *bot, const GameSettings *limits, const ScriptStep *sample);

int check_transcript(const BotSpec *bot, const GameSettings *limits, const ScriptStep *script);

#endif
