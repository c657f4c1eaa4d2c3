// Drives the bot's session in process, as its main would.
#ifndef SUPPORT_DRIVER_H
#define SUPPORT_DRIVER_H

#include "bot/session.h"

typedef struct {
    SessionEvent end;
    long long line;    // where the session stopped
    const char *cause; // of a refusal
    int skipped;
    size_t length;
    char out[1 << 16];
} Outcome;

// Gives the session at most `chunk` bytes a read, until it wants more input or ends.
void drive(Session *session, const char *bytes, size_t length, size_t chunk, Outcome *outcome);

// A new game, from its first byte to the end of input.
void drive_game(const char *bytes, size_t length, size_t chunk, Outcome *outcome);

bool outcomes_agree(const Outcome *a, const Outcome *b);

#endif
