// The last line of a tournament: which bot to submit or to fix, and why.
#ifndef ARENA_REPORT_VERDICT_H
#define ARENA_REPORT_VERDICT_H

#include "arena/report/standings.h"

// The line is its three parts, joined. They are safe to print.
typedef struct {
    GString *advice, *reason;
    const char *doubt; // what to run before trusting the advice; empty if nothing
    bool has_faults;   // the bots that the advice names have a blunder or a forfeit
} Verdict;

Verdict verdict_of(const Stats *stats, const Standings *standings);
void verdict_clear(Verdict *verdict);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verdict, verdict_clear)

// For the caller to free.
char *verdict_line(const Stats *stats, const Standings *standings);

#endif
