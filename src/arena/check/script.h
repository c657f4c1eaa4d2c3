// Scripts of the judge's side of a game, and the first point at which a bot departs from one.
#ifndef ARENA_CHECK_SCRIPT_H
#define ARENA_CHECK_SCRIPT_H

#include "arena/referee/player.h"

#include <glib.h>

typedef enum {
    STEP_END,     // ends a script
    STEP_SEND,    // the text, as it is
    STEP_DRIP,    // the text, a byte at a time
    STEP_LOWER,   // the text, in lower case
    STEP_CLOSE,   // the bot's stdin
    STEP_EXPECT,  // the text, as one line
    STEP_SILENCE, // for a moment
    STEP_EXIT,    // with status 0, and with no more output
} StepKind;

typedef struct {
    StepKind kind;
    const char *text;
    int64_t line; // in its transcript, if it came from one
} ScriptStep;

typedef enum {
    PROBE_BASIC,    // demanded, and nothing after it means much if it fails
    PROBE_DEMANDED, // in the protocol's table
    PROBE_ADVICE,   // a dialect that the judge may or may not speak
} ProbeWeight;

typedef struct {
    ProbeWeight weight;
    const char *name;
    ScriptStep script[8];
} Probe;

// In each, the bot has only one legal move. The last entry's name is NULL.
extern const Probe PROBES[];

// Returns PLAY_FORFEIT if the bot departs from the script, and then sets *failed to that step.
// `examines` tells whether a time-out is worth the wait of silence_examine.
PlayResult script_play(const BotSpec *bot, const GameSettings *limits, const ScriptStep *script,
                       bool examines, const ScriptStep **failed, Forfeit *forfeit);

// Reads a transcript, where ">" begins the judge's lines and "<" the bot's, into an array of
// ScriptStep for the caller to unref. Prints the cause of a failure, and returns NULL.
GArray *script_read(const char *path);

// Takes a script from script_read. If the arena could not have played that game, returns false, and
// the cause names the first line that it would not have sent or accepted, and what it would have.
bool sample_agrees(const ScriptStep *script, Forfeit *forfeit);

#endif
