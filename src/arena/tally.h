// A match's running totals, in fixed memory. The order in which games are added does not matter.
#ifndef ARENA_TALLY_H
#define ARENA_TALLY_H

#include "arena/game.h"
#include "arena/histogram.h"

typedef struct {
    int64_t count;
    int64_t first_game; // the earliest, whose evidence is kept
    Evidence evidence;
} Forfeits;

typedef struct {
    int64_t wins;
    int64_t won_starts, converted;
    int64_t lost_starts, stolen;
    int64_t blunders;
    int64_t most_clock_ns;
    Forfeits forfeits[REASONS];
    Histogram replies, startups;
} BotTally;

// All zero is empty.
typedef struct {
    int64_t games;
    BotTally bots[2]; // BOT_A, BOT_B
} Tally;

typedef struct {
    double low, high;
} Interval;

void tally_add(Tally *tally, const Game *game);

// Wilson's 95% interval for the share of lost starts stolen. There must have been one.
Interval tally_steal_interval(const BotTally *bot);

#endif
