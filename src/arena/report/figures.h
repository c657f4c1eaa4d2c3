// The figures that people read, as text. The terminal and the page both take theirs from here, so
// each is rounded once. One that has no samples is "-".
#ifndef ARENA_REPORT_FIGURES_H
#define ARENA_REPORT_FIGURES_H

#include "arena/report/standings.h"

typedef struct {
    char text[80];
} Figure;

enum { MATCH_ROWS = 11 };

extern const char *const MATCH_LABELS[MATCH_ROWS];

// One bot's column of a match's table.
typedef struct {
    Figure rows[MATCH_ROWS];
} MatchFigures;

// One bot's row of the standings.
typedef struct {
    Figure score, score_interval, elo, elo_interval, blunders, forfeits, most_clock;
    const char *remark; // "field", "behind" or ""
} StandingFigures;

Figure figure_ms(int64_t ns);
Figure figure_percentile(const Histogram *times, int percent);

// The share of their games that the bot won against the other.
Figure figure_against(const Stats *stats, int bot, int other);

MatchFigures figures_of_match(const BotStats *bot);
StandingFigures figures_of_standing(const Stats *stats, const Standing *row);

// "games 100, seed 1, clock 1000 ms" and so on, for the caller to free.
char *figures_of_plan(const Plan *plan);

#endif
