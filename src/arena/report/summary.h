// A match's result on stdout, for people or for programs.
#ifndef ARENA_REPORT_SUMMARY_H
#define ARENA_REPORT_SUMMARY_H

#include "arena/report/stats.h"

// Printed before the first game, so that even a killed match has shown its seed.
void summary_print_heading(const Plan *plan);
void summary_print(const Plan *plan, const Stats *stats);
void summary_print_json(const Plan *plan, const Stats *stats);

#endif
