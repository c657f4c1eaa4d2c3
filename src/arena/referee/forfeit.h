// Puts what a process did wrong into words that a user can act on.
#ifndef ARENA_REFEREE_FORFEIT_H
#define ARENA_REFEREE_FORFEIT_H

#include "arena/os/process.h"
#include "arena/referee/game.h"
#include "common/program.h"

PRINTF_LIKE(2) void forfeit_blame(Forfeit *forfeit, const char *format, ...);

// For a read that gave no line. `wait_ms` is how long the bot was given.
void forfeit_explain(Forfeit *forfeit, Process *process, ReadResult read, int64_t wait_ms);

// For a process that has exited.
void forfeit_explain_exit(Forfeit *forfeit, const Process *process);

// Stops the process, and keeps its unread output and the end of its stderr.
void forfeit_collect(Forfeit *forfeit, Process *process);

// Whether the process ended as a shell or the loader does when a program cannot be run at all.
// If so, prints the error.
bool forfeit_of_no_start(const Forfeit *forfeit, const Process *process, const char *name);

#endif
