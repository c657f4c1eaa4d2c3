// Puts what a process did wrong into words that a user can act on.
#ifndef ARENA_REFEREE_FORFEIT_H
#define ARENA_REFEREE_FORFEIT_H

#include "arena/referee/bot_spec.h"
#include "arena/referee/game.h"
#include "common/program.h"

// The first sets the cause, and the second adds to its end.
PRINTF_LIKE(2) void forfeit_blame(Forfeit *forfeit, const char *format, ...);
PRINTF_LIKE(2) void forfeit_add(Forfeit *forfeit, const char *format, ...);

// For a read that gave no line. `wait_ms` is how long the bot was given.
void forfeit_explain(Forfeit *forfeit, Process *process, ReadResult read, int64_t wait_ms);

// For a line that was refused. If it is right but for its word, adds where the arena's is set.
void forfeit_hint_at_word(Forfeit *forfeit, const Process *process, bool wants_move);

// For a process that has exited.
void forfeit_explain_exit(Forfeit *forfeit, const Process *process);

// Stops the process, and keeps its unread output and its stderr.
void forfeit_collect(Forfeit *forfeit, Process *process);

// For a collected process that never said OK: whether the bot cannot run at all, which is the
// user's error and no forfeit. If so, prints that with the bot's stderr. May spawn the bot again.
bool forfeit_never_ran(const BotSpec *bot, const Process *process, const Forfeit *forfeit);

#endif
