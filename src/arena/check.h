// Checks a program, and prints a line for each test. Each returns the exit status.
#ifndef ARENA_CHECK_H
#define ARENA_CHECK_H

#include "arena/entrant.h"
#include "arena/transcript.h"

// The protocol, its dialects, both seats of a spread of starts, and the quality of its play.
int check_all(const Entrant *bot);

int check_transcript(const Entrant *bot, const Transcript *transcript);

#endif
