// A record as one web page, which needs no server and no network. Its sources are in page/.
#ifndef ARENA_REPORT_HTML_H
#define ARENA_REPORT_HTML_H

#include "arena/report/stats.h"

enum { HTML_MOST_GAMES = 500 };

// The games to show: the most notable so far, and of equals the earliest.
GTree *html_new_games(void);
void html_offer_game(GTree *games, const Plan *plan, const Game *game);

// The statistics must have kept their starts. Prints the cause of a failure.
bool html_write(const char *path, const Stats *stats, GTree *games);

#endif
