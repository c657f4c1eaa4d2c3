#include "arena/report/html.h"

#include "arena/os/whole_file.h"
#include "arena/record/record.h"
#include "arena/referee/grade.h"
#include "arena/report/summary.h"

#include <inttypes.h>

// The assembler copies each file in, as a string. The Makefile lists them as prerequisites.
#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"src/arena/report/page/" file "\"\n"        \
            ".byte 0\n.popsection");                                                               \
    extern const char(name)[] __attribute__((visibility("hidden")))

EMBED(page_html, "page.html");
EMBED(page_css, "page.css");
EMBED(page_js, "page.js");

// Lower is more notable. Built-ins blunder by design, so theirs must not crowd out the user's.
static int rank_of(const Plan *plan, const Game *game) {
    enum { OWN_FORFEIT, OWN_BLUNDER, OTHER_FAULT, CLEAN };
    int rank = CLEAN;
    for (int seat = 0; seat < SEATS; seat++) {
        int bot = plan_bot_in_seat(plan, game->number, seat);
        bool own = bot < plan->candidates && plan->names[bot][0] != '@';
        if (game_forfeited_by(game, seat))
            rank = MIN(rank, own ? OWN_FORFEIT : OTHER_FAULT);
        if (game_blunders(game, seat) > 0)
            rank = MIN(rank, own ? OWN_BLUNDER : OTHER_FAULT);
    }
    return rank;
}

// A move is [heap, take, ns], and a blunder adds the heap and take that would have won.
static json_t *describe_game(const Plan *plan, const Game *game) {
    json_t *moves = json_array();
    Position position = game->start;
    for (const Ply *ply = game->plies; ply < game->plies + game->ply_count; ply++) {
        Move move = ply->move, best = best_move(&position);
        json_array_append_new(moves, json_pack(is_blunder(&position, move) ? "[iiIii]" : "[iiI]",
                                               move.heap, move.take, (json_int_t)ply->ns, best.heap,
                                               best.take));
        position_play(&position, move);
    }
    // clang-format off
    return json_pack("{sI s[ii] so so si ss so*}",
        "number", (json_int_t)game->number,
        "bots", plan_bot_in_seat(plan, game->number, SEAT_FIRST),
                plan_bot_in_seat(plan, game->number, SEAT_SECOND),
        "heaps", record_heaps(&game->start),
        "moves", moves,
        "winner", game->winner,
        "reason", REASON_NAMES[game->reason],
        "forfeit", game->reason != REASON_LAST_STONE ? record_forfeit(&game->forfeit) : NULL);
    // clang-format on
}

GTree *html_new_games(void) {
    return g_tree_new_full(compare_int64, NULL, g_free, (GDestroyNotify)json_delete);
}

void html_offer_game(GTree *games, const Plan *plan, const Game *game) {
    int64_t key = (int64_t)rank_of(plan, game) * MAX_GAMES + game->number;
    if (g_tree_nnodes(games) == HTML_MOST_GAMES) {
        const int64_t *least_notable = g_tree_node_key(g_tree_node_last(games));
        if (key > *least_notable)
            return;
        g_tree_remove(games, least_notable);
    }
    g_tree_insert(games, g_memdup2(&key, sizeof key), describe_game(plan, game));
}

static json_t *describe_bots(const Stats *stats) {
    static const int PERCENTS[] = {1, 25, 50, 75, 99, 100};
    json_t *bots = json_array();
    for (int bot = 0; bot < stats->plan->bot_count; bot++) {
        json_t *replies = json_array();
        for (size_t i = 0; i < G_N_ELEMENTS(PERCENTS); i++)
            json_array_append_new(replies, json_integer(histogram_percentile(
                                               &stats->bots[bot].replies, PERCENTS[i])));
        json_array_append_new(
            bots,
            json_pack("{so so}", "name", record_name(stats->plan->names[bot]), "replies", replies));
    }
    return bots;
}

// With every "<" escaped, no name or stderr can end the script element that holds the data.
// The seed is text, since JavaScript would round it.
static GString *page_data(const Stats *stats, GTree *games) {
    json_t *list = json_array();
    for (GTreeNode *node = g_tree_node_first(games); node != NULL; node = g_tree_node_next(node))
        json_array_append(list, g_tree_node_value(node));
    json_auto_t *data = json_pack("{so so so so}", "summary", summary_json(stats), "seed",
                                  json_sprintf("%" PRIu64, stats->plan->settings.seed), "bots",
                                  describe_bots(stats), "games", list);
    g_autofree char *json = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(6));
    GString *text = g_string_new("");
    for (const char *at = json; *at != '\0'; at++)
        g_string_append_len(text, *at == '<' ? "\\u003c" : at, *at == '<' ? -1 : 1);
    return text;
}

bool html_write(const char *path, const Stats *stats, GTree *games) {
    g_autoptr(GString) data = page_data(stats, games);
    g_autoptr(GString) page = g_string_new(page_html);
    g_string_replace(page, "/* page.css */", page_css, 1);
    g_string_replace(page, "/* page.js */", page_js, 1);
    g_string_replace(page, "/* data */", data->str, 1); // last, since it may hold those marks
    return whole_file_write(path, page->str);
}
