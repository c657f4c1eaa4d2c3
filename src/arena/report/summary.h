// The result of a match or a tournament: text for people, and JSON for programs.
#ifndef ARENA_REPORT_SUMMARY_H
#define ARENA_REPORT_SUMMARY_H

#include "arena/report/commands.h"
#include "arena/report/stats.h"

#include <jansson.h>

// Printed before the first game, so that even a killed run has shown its seed.
void summary_print_heading(const Plan *plan);

void summary_print(const Stats *stats, const Commands *commands);

// In summary_json.c.
void summary_print_json(const Stats *stats, const Commands *commands);
json_t *summary_json_bot(const char *name, const BotStats *bot);

#endif
