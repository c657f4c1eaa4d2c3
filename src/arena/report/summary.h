// The result of a match or a tournament: text for people, and JSON for programs.
#ifndef ARENA_REPORT_SUMMARY_H
#define ARENA_REPORT_SUMMARY_H

#include "arena/report/stats.h"

#include <jansson.h>

// Printed before the first game, so that even a killed run has shown its seed.
void summary_print_heading(const Plan *plan);

// `show_game` is a command that shows a game once its number is added, and is safe to print.
void summary_print(const Stats *stats, const char *show_game);

// In summary_json.c.
void summary_print_json(const Stats *stats);
json_t *summary_json_bot(const char *name, const BotStats *bot);

#endif
