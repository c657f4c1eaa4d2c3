// A record as one web page, which needs no server and no network. Its sources are in page/.
#ifndef ARENA_REPORT_PAGE_H
#define ARENA_REPORT_PAGE_H

#include "arena/report/commands.h"
#include "arena/report/stats.h"

enum { PAGE_MOST_GAMES = 500 };

// Chooses the games that a page holds, in one pass: every game that the summary names, and then a
// fair share of each bot's losses of each kind. Of the others it keeps only the numbers. The order
// of the games does not matter.
typedef struct PageGames PageGames;

typedef struct {
    GTree *games;     // each chosen Game, by its number
    GArray *recorded; // the int64_t number of every game, chosen or not, in order
} PageChoice;

PageGames *page_games_new(const Stats *stats);
void page_games_free(PageGames *games);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PageGames, page_games_free)

// The statistics must have counted the game already.
void page_games_offer(PageGames *games, const Game *game);

// After the last offer. The choice lasts as long as `games`.
PageChoice page_games_choose(PageGames *games);

// The caller frees the page.
char *html_page(const Stats *stats, PageChoice choice, const Commands *commands);

#endif
