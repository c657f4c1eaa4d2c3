// Checks a program, and prints what it finds. Each returns the exit status.
#ifndef ARENA_CHECK_CHECK_H
#define ARENA_CHECK_CHECK_H

#include "arena/check/trial.h"

// The judge's sample, unless that is NULL; then both seats of a spread of starts, and the rules
// that games do not show. It ends on the first fault. If there is none, it advises on the
// protocol's dialects and on the quality of play.
int check_all(const Subject *subject, const ScriptStep *sample);

int check_transcript(const BotSpec *bot, const GameSettings *limits, const ScriptStep *script);

#endif
