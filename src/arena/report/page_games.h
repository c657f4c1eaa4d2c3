// Chooses the games that a page holds, in one pass and bounded memory: every game that the summary
// names, and then a fair share of each bot's losses of each kind. The order of the games does not
// matter.
#ifndef ARENA_REPORT_PAGE_GAMES_H
#define ARENA_REPORT_PAGE_GAMES_H

#include "arena/report/stats.h"

enum { PAGE_MOST_GAMES = 500 };

typedef struct PageGames PageGames;

PageGames *page_games_new(const Stats *stats);
void page_games_free(PageGames *games);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PageGames, page_games_free)

// The statistics must have counted the game already.
void page_games_offer(PageGames *games, const Game *game);

// After the last offer: each chosen Game, by its number. The tree lasts as long as `games`.
GTree *page_games_choose(PageGames *games);

// Whether it is a program of the user's, and no built-in or member of the field.
bool is_own_bot(const Plan *plan, int bot);

#endif
