#include "arena/report/page.h"

#include <assert.h>

// Built-ins blunder by design, so a kind of loss of the user's own gets this many times the places.
enum { OWN_SHARE = 10 };

static_assert(MAX_BOTS * (3 * GAMES_NAMED + REASONS - 1) <= PAGE_MOST_GAMES,
              "the games that a summary names must fit");

// Each bot has a share for its losses by each reason, with those by a blunder under the last stone.
// A game whose loser neither blundered nor forfeited has no fault at all, since the winner's
// blunder would have given the loser a win to throw away.
enum { FAULTLESS = MAX_BOTS * REASONS, SHARES };

// Each tree holds copies of games, by number.
struct PageGames {
    const Stats *stats;
    GTree *named;
    GTree *shares[SHARES];
    int count; // in all the shares
    GArray *recorded;
};

static GTree *new_tree(void) {
    return g_tree_new_full(compare_int64, NULL, NULL, g_free);
}

static void add_copy(GTree *tree, const Game *game) {
    Game *copy = g_memdup2(game, sizeof *game);
    g_tree_replace(tree, &copy->number, copy);
}

PageGames *page_games_new(const Stats *stats) {
    PageGames *games = g_new(PageGames, 1);
    *games = (PageGames){stats, .named = new_tree(),
                         .recorded = g_array_new(FALSE, FALSE, sizeof(int64_t))};
    for (int share = 0; share < SHARES; share++)
        games->shares[share] = new_tree();
    return games;
}

void page_games_free(PageGames *games) {
    for (int share = 0; share < SHARES; share++)
        g_tree_unref(games->shares[share]);
    g_tree_unref(games->named);
    g_array_unref(games->recorded);
    g_free(games);
}

// The tree that gives up a game when there are too many: the one most above its share.
static GTree *fullest(const PageGames *games) {
    const Plan *plan = games->stats->plan;
    GTree *tree = games->shares[FAULTLESS];
    if (g_tree_nnodes(tree) > 0)
        return tree;
    int most = 0;
    for (int share = 0; share < plan->bot_count * REASONS; share++) {
        int weight = is_own_bot(plan, share / REASONS) ? 1 : OWN_SHARE;
        int fullness = weight * g_tree_nnodes(games->shares[share]);
        if (fullness > most) {
            most = fullness;
            tree = games->shares[share];
        }
    }
    return tree;
}

// Returns the number of the game that was dropped.
static int64_t drop_one(PageGames *games) {
    GTree *tree = fullest(games);
    int64_t number = *(int64_t *)g_tree_node_key(g_tree_node_last(tree));
    g_tree_remove(tree, &number);
    games->count--;
    return number;
}

// The game may have taken the place of earlier ones in the summary.
static void add_named(PageGames *games, const Game *game) {
    g_autoptr(GPtrArray) stale = g_ptr_array_new();
    for (GTreeNode *node = g_tree_node_first(games->named); node; node = g_tree_node_next(node))
        if (!stats_name_game(games->stats, *(int64_t *)g_tree_node_key(node)))
            g_ptr_array_add(stale, g_tree_node_key(node));
    for (guint i = 0; i < stale->len; i++)
        g_tree_remove(games->named, stale->pdata[i]);
    add_copy(games->named, game);
}

void page_games_offer(PageGames *games, const Game *game) {
    g_array_append_val(games->recorded, game->number);
    if (stats_name_game(games->stats, game->number))
        add_named(games, game);
    int seat = !game->winner, loser = plan_bot_in_seat(games->stats->plan, game->number, seat);
    bool has_fault = game_forfeited_by(game, seat) || game_blunders(game, seat) > 0;
    add_copy(games->shares[has_fault ? loser * REASONS + (int)game->reason : FAULTLESS], game);
    if (++games->count > PAGE_MOST_GAMES)
        drop_one(games);
}

static void add_copies(GTree *tree, GTree *from) {
    for (GTreeNode *node = g_tree_node_first(from); node; node = g_tree_node_next(node))
        add_copy(tree, g_tree_node_value(node));
}

// The named games and the shares overlap, so all are put together, and then the shares shrink.
PageChoice page_games_choose(PageGames *games) {
    GTree *chosen = games->named;
    for (int share = 0; share < SHARES; share++)
        add_copies(chosen, games->shares[share]);
    while (g_tree_nnodes(chosen) > PAGE_MOST_GAMES) {
        int64_t number = drop_one(games);
        if (!stats_name_game(games->stats, number))
            g_tree_remove(chosen, &number);
    }
    g_array_sort_with_data(games->recorded, compare_int64, NULL);
    return (PageChoice){chosen, games->recorded};
}
