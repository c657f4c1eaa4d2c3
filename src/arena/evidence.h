// What a bot did wrong, in words that a user can act on.
#ifndef ARENA_EVIDENCE_H
#define ARENA_EVIDENCE_H

#include "arena/process.h"
#include "common/program.h"

#include <stdio.h>

// All escaped, and safe to print.
typedef struct {
    char cause[256];
    char wrote[256];
    char errors[4 * PROCESS_STDERR_KEPT + 8];
} Evidence;

PRINTF_LIKE(2) void evidence_blame(Evidence *evidence, const char *format, ...);

// Gives the cause of anything heard that is not a line; `wait_ms` is how long the bot was given.
void evidence_explain(Evidence *evidence, Process *process, Heard heard, int64_t wait_ms);

// Gives the way in which a process exited as the cause.
void evidence_explain_exit(Evidence *evidence, const Process *process);

// Stops the process, and keeps its unread output and the end of its stderr.
void evidence_collect(Evidence *evidence, Process *process);

// Whether the process ended as a shell or the loader does when a program cannot be run at all.
// If so, prints the error.
bool evidence_of_no_start(const Evidence *evidence, const Process *process, const char *name);

// Prints what the bot wrote on each stream, indented, if anything.
void evidence_print(FILE *file, const Evidence *evidence);

#endif
