// One test that a bot must pass, a probe or a game, and how it went.
#ifndef ARENA_CHECK_TRIAL_H
#define ARENA_CHECK_TRIAL_H

#include "arena/check/script.h"

typedef struct {
    const Probe *probe; // NULL for a game
    const ScriptStep *failed_step;
    const BotSpec *opponent;
    int seat;  // the bot's
    Game game; // of a probe, only the forfeit
} Trial;

// The bot, and the beginnings of the commands that run it, quoted for a shell.
typedef struct {
    const BotSpec *bot;
    GameSettings limits;
    const char *check_command, *match_command;
    const char *limit_options; // for either command
} Subject;

// Returns PLAY_FORFEIT if the bot fails it.
PlayResult trial_run(Trial *trial, const BotSpec *bot, const GameSettings *limits);

// Prints a failed trial: where the bot stood, what it said, why that is wrong, what to do, and a
// command that shows it again. It runs the trial again, to see that the command will.
void trial_print_fault(const Trial *trial, const Subject *subject);

// Prints the command that plays a game again, with `match`.
void trial_print_match(const Trial *trial, const Subject *subject);

#endif
