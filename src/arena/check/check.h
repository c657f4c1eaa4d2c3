// Checks a program, and prints a line for each test. Each returns the exit status.
#ifndef ARENA_CHECK_CHECK_H
#define ARENA_CHECK_CHECK_H

#include "arena/check/script.h"

// The protocol, its dialects, both seats of a spread of starts, and the quality of its play.
int check_all(const BotSpec *bot);

int check_transcript(const BotSpec *bot, const ScriptStep *script);

#endif
