// The commands that a report offers its reader. Each is safe to print, and to paste into a shell.
#ifndef ARENA_REPORT_COMMANDS_H
#define ARENA_REPORT_COMMANDS_H

#include "arena/referee/plan.h"

typedef struct {
    char *show_game;       // shows a game, once its number is added
    char *resume;          // the options that continue the run; NULL if it has no record
    char *check[MAX_BOTS]; // by bot: `check` on it
} Commands;

static inline void commands_destroy(Commands *commands) {
    g_free(commands->show_game);
    g_free(commands->resume);
    for (int bot = 0; bot < MAX_BOTS; bot++)
        g_free(commands->check[bot]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Commands, commands_destroy)

#endif
