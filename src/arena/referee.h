// Plays one game between two entrants, by the judge's rules.
#ifndef ARENA_REFEREE_H
#define ARENA_REFEREE_H

#include "arena/player.h"

typedef struct {
    uint64_t seed;
    int64_t time_ms, lag_ms;
    FILE *console; // where a human sees the game
} Terms;

// Takes the game's number and start, and fills in the rest. Returns STEP_DONE for a game with a
// result, forfeits included. No process is left in any case.
Step referee_play(Game *game, const Entrant *const seats[SEATS], const Terms *terms);

#endif
