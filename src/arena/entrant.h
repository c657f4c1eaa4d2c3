// A BOT as the user names it, made ready to play: a built-in, or a program's command line.
#ifndef ARENA_ENTRANT_H
#define ARENA_ENTRANT_H

#include "arena/process.h"

typedef enum {
    ENTRANT_PROGRAM,
    ENTRANT_PERFECT,
    ENTRANT_TEXTBOOK,
    ENTRANT_SLOPPY, // @random is @sloppy:1
    ENTRANT_HUMAN,
} EntrantKind;

typedef struct {
    const char *name;
    EntrantKind kind;
    double slip;    // for ENTRANT_SLOPPY
    char **argv;    // for ENTRANT_PROGRAM
    char *compiled; // a temporary file, if it was compiled here
} Entrant;

// Compiles or checks a source file. Prints the cause of a failure. Destroy it either way.
bool entrant_prepare(Entrant *entrant, const char *name);
void entrant_destroy(Entrant *entrant);

// Starts a program, or prints why it cannot.
bool entrant_start(const Entrant *entrant, Process *process);

#endif
