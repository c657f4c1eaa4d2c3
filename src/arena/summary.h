// A match's result on stdout, for people or for programs.
#ifndef ARENA_SUMMARY_H
#define ARENA_SUMMARY_H

#include "arena/match.h"

// Printed before the first game, so that even a killed match has shown its seed.
void summary_print_heading(const Match *match);
void summary_print(const Match *match);

bool summary_print_json(const Match *match);

#endif
