// The figures that people read, as text. The terminal and the page both take theirs from here, so
// each is rounded once. One that has no samples is "-".
#ifndef ARENA_REPORT_FIGURES_H
#define ARENA_REPORT_FIGURES_H

#include "arena/report/standings.h"

typedef struct {
    char text[80];
} Figure;

enum { MATCH_ROWS = 11 };

// One bot's column of a match's table.
typedef struct {
    struct {
        const char *label;
        Figure figure;
    } rows[MATCH_ROWS];
} MatchFigures;

// One bot's row of the standings.
typedef struct {
    Figure score, score_interval, elo, elo_interval, blunders, forfeits, most_clock;
    const char *remark; // "field", "behind" or ""
} StandingFigures;

Figure figure_ms(int64_t ns);

// The share of their games that the bot won against the other.
Figure figure_against(const Stats *stats, int bot, int other);

MatchFigures figures_of_match(const BotStats *bot);
StandingFigures figures_of_standing(const Stats *stats, const Standing *row);

// "games 100, seed 1, clock 1000 ms" and so on, for the caller to free.
char *figures_of_plan(const Plan *plan);

#endif
