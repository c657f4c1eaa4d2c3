// What a file that was prepared alone, as a judge has it, asks of the judge.
#ifndef ARENA_CHECK_UPLOAD_H
#define ARENA_CHECK_UPLOAD_H

#include "arena/referee/bot_spec.h"

// Says how the file is run, and warns of each thing that it needs and the judge may lack.
void upload_describe(const BotSpec *bot);

// For a file that failed alone, and did not where it lies. `success` says what it did there.
void upload_explain_difference(const BotSpec *bot, const char *success);

#endif
