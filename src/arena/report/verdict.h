// The answer of a tournament: which bot to submit, why, and what to do next.
#ifndef ARENA_REPORT_VERDICT_H
#define ARENA_REPORT_VERDICT_H

#include "arena/report/commands.h"
#include "arena/report/standings.h"

// Every text is safe to print, and is empty where there is nothing to say.
typedef struct {
    GString *advice;   // "Submit a:"
    GString *reason;   // "it had no blunder or forfeit, while"
    GPtrArray *faults; // the clauses that end the reason, if any: "b made 2 blunders"
    GString *warning;  // sentences on why the advice may not hold, and what to do about it
    const char *check; // the command to run before an upload
    bool is_safe;      // it names a bot that had no fault, and has no warning
} Verdict;

// The verdict lasts no longer than the commands.
Verdict verdict_of(const Stats *stats, const Standings *standings, const Commands *commands);
void verdict_destroy(Verdict *verdict);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verdict, verdict_destroy)

// The verdict as one line, for the caller to free.
char *verdict_line(const Verdict *verdict);

#endif
