// Plays the judge's side of a fixed script, and finds the first point at which a bot departs from
// it.
#ifndef ARENA_DIALOG_H
#define ARENA_DIALOG_H

#include "arena/player.h"

typedef enum {
    CUE_END,     // ends a script
    CUE_SEND,    // the text, as it is
    CUE_DRIP,    // the text, a byte at a time
    CUE_LOWER,   // the text, in lower case
    CUE_CLOSE,   // the bot's stdin
    CUE_EXPECT,  // the text, as one line
    CUE_SILENCE, // for a moment
    CUE_EXIT,    // with status 0, and with no more output
} CueKind;

typedef struct {
    CueKind kind;
    const char *text;
} Cue;

// Returns STEP_FORFEIT if the bot departs from the script, at cue number *failed.
Step dialog_play(const Entrant *entrant, const Cue *script, size_t *failed, Evidence *evidence);

#endif
