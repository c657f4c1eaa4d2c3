// A BOT as the user names it, made ready to play: a built-in, or a program's command line.
#ifndef ARENA_REFEREE_BOT_SPEC_H
#define ARENA_REFEREE_BOT_SPEC_H

#include "arena/os/process.h"

typedef enum {
    BOT_PROGRAM,
    BOT_PERFECT,
    BOT_TEXTBOOK,
    BOT_SLOPPY, // @random is @sloppy:1
    BOT_HUMAN,
} BotKind;

typedef struct BotSpec {
    const char *name;
    BotKind kind;
    double slip;    // for BOT_SLOPPY
    char **argv;    // for BOT_PROGRAM
    char *compiled; // a temporary file, if it was compiled here
} BotSpec;

// Compiles or checks a source file. Prints the cause of a failure. Destroy it either way.
bool bot_prepare(BotSpec *bot, const char *name);
void bot_destroy(BotSpec *bot);

// Spawns a program, or prints why it cannot.
bool bot_spawn(const BotSpec *bot, Process *process);

#endif
