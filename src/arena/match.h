// A match: many games between two bots, on one thread for each job.
// A single loop would charge one game's spawn to another game's clock.
#ifndef ARENA_MATCH_H
#define ARENA_MATCH_H

#include "arena/referee.h"
#include "arena/starts.h"
#include "arena/tally.h"

enum { MATCH_MAX_JOBS = 256, MATCH_MAX_GAMES = 1000000000 };

typedef struct {
    const char *names[2]; // BOT_A, BOT_B
    const Entrant *entrants[2];
    Starts starts;
    Terms terms;
    int64_t games;
    int jobs;
    Tally tally;
} Match;

typedef struct Journal Journal;

bool match_has_human(const Match *match);

// Plays the games that the journal lacks, or all if it is NULL, and adds them to the tally.
// Returns false after an error. An interrupt leaves the tally short of `games`.
bool match_play(Match *match, Journal *journal);

#endif
