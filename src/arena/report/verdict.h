// The last line of a tournament: which bot to submit, and why.
#ifndef ARENA_REPORT_VERDICT_H
#define ARENA_REPORT_VERDICT_H

#include "arena/report/standings.h"

// Safe to print. The caller frees it.
char *verdict_of(const Stats *stats, const Standings *standings);

#endif
