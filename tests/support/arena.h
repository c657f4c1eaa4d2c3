// Shorthand for the suites that run nimarena.
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include "support/testing.h"

#include <jansson.h>

#define ARENA     BUILD "/nimarena "
#define MATCH     ARENA "match "
#define SUBMITTED BUILD "/submit/nim/main"
#define FAULTY    BUILD "/tests/bots/faulty_bot "

// A clock that no stall of a busy machine can run down.
#define NO_HURRY " --time 200000 "

// A shell line that waits until the file has so many lines.
#define AWAIT_LINES(count, file)                                                                   \
    "until [ \"$(cat " file " 2>/dev/null | wc -l)\" -ge " #count " ]; do sleep 0.01; done\n"

// The number at a path such as "bots.0.wins" in JSON text; true is 1. Fails if there is none.
double json_at(const char *text, const char *path);

#endif
