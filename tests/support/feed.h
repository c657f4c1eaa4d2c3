// Drives the bot's session in process, as its main would.
#ifndef SUPPORT_FEED_H
#define SUPPORT_FEED_H

#include "bot/session.h"

typedef struct {
    SessionEvent end;
    uint64_t line;     // where the session stopped
    const char *cause; // of a refusal
    int skipped;
    size_t length;
    char out[1 << 16];
} Outcome;

// Gives the session at most `chunk` bytes a read, until it wants more input or ends.
void feed(Session *session, const char *bytes, size_t length, size_t chunk, Outcome *outcome);

// A new game, from its first byte to the end of input.
void feed_game(const char *bytes, size_t length, size_t chunk, Outcome *outcome);

bool outcomes_agree(const Outcome *a, const Outcome *b);

#endif
