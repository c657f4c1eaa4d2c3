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

typedef struct {
    const char *name;
    ScriptStep script[8];
    const char *rule; // that it tests; NULL for a dialect that the judge may or may not speak
} Probe;

// In each, the bot has only one legal move. A list ends at a NULL name.
extern const Probe RULES[], DIALECTS[];

// Returns PLAY_FORFEIT if the bot departs from the script, and then sets *failed to that step.
// `examines` tells whether a time-out is worth the wait of silence_examine.
PlayResult script_play(const BotSpec *bot, const GameSettings *limits, const ScriptStep *script,
                       bool examines, const ScriptStep **failed, Forfeit *forfeit);

// Reads a transcript, where ">" begins the judge's lines and "<" the bot's, into an array of
// ScriptStep for the caller to unref. Prints the cause of a failure, and returns NULL.
GArray *script_read(const char *path);

typedef enum {
    SAMPLE_AGREES,     // the arena could have played that game
    SAMPLE_INCOMPLETE, // the cause says what to add to it
    SAMPLE_DIFFERS,    // the cause names the first line that differs, and what the arena has there
} SampleVerdict;

// Takes a script from script_read.
SampleVerdict sample_compare(const ScriptStep *script, Forfeit *forfeit);

#endif
