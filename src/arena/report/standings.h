// Which bot is best, and how sure that is.
#ifndef ARENA_REPORT_STANDINGS_H
#define ARENA_REPORT_STANDINGS_H

#include "arena/report/stats.h"

typedef struct {
    int bot;
    double score;                          // the share of its games that it won
    double elo;                            // 0 would score 50% against all the bots
    Interval score_interval, elo_interval; // at 95%
    bool behind_leader;
    // Whether the verdict may name it: it is one of the user's own bots, and is not behind the best
    // of them. Built-ins count as the user's own only if no other bot was entered.
    bool is_contender;
} Standing;

// The candidates from best to worst, then the field likewise.
typedef struct {
    Standing rows[MAX_BOTS];
    bool too_few_starts; // a bot that lost on every one would still not be behind
} Standings;

// The statistics must be a tournament's, and hold a game.
Standings standings_of(const Stats *stats);

// The sign-flip test, in sign_test.c: whether one bot's leads, start by start, could be luck.
// The two-sided p-value: the chance of a total as far from 0, if a coin gave each lead its sign.
// It is 1 unless the total is positive.
double sign_test(const int *leads, size_t count);

#endif
