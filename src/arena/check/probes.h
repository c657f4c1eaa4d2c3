// The scripts that `nimarena check` runs. In each, the bot has only one legal move.
#ifndef ARENA_CHECK_PROBES_H
#define ARENA_CHECK_PROBES_H

#include "arena/check/script.h"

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

// Ends with an entry whose name is NULL.
extern const Probe PROBES[];

#endif
