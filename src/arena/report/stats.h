// Running totals, in fixed memory. The order in which games are added does not matter.
#ifndef ARENA_REPORT_STATS_H
#define ARENA_REPORT_STATS_H

#include "arena/referee/plan.h"

enum { HISTOGRAM_STEPS = 128, HISTOGRAM_DOUBLINGS = 57 };

// Durations, however many. A percentile is within 0.4% of the true one.
typedef struct {
    int64_t count, min_ns, max_ns;
    int64_t buckets[HISTOGRAM_STEPS * HISTOGRAM_DOUBLINGS];
} Histogram;

typedef struct {
    int64_t count;
    int64_t first_game; // the earliest, whose details are kept
    Forfeit forfeit;
} Forfeits;

typedef struct {
    int64_t wins;
    int64_t won_starts, converted;
    int64_t lost_starts, stolen;
    int64_t blunders;
    int64_t most_clock_ns;
    Forfeits forfeits[REASONS];
    Histogram replies, startups;
} BotStats;

// All zero is empty.
typedef struct {
    int64_t games;
    BotStats bots[2]; // BOT_A, BOT_B
} Stats;

typedef struct {
    double low, high;
} Interval;

// The duration must not be negative.
void histogram_add(Histogram *histogram, int64_t ns);

// By nearest rank; 0 if empty.
int64_t histogram_percentile(const Histogram *histogram, int percent);

void stats_add(Stats *stats, const Game *game);

// Wilson's 95% interval for the share of lost starts stolen. There must have been one.
Interval stats_steal_interval(const BotStats *bot);

#endif
