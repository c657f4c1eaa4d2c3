// The data that the page's scripts draw. Every figure that they show comes as text, from figures.h;
// numbers with a fraction only place the marks of a chart.
#include "arena/report/page.h"

#include "arena/record/record.h"
#include "arena/referee/built_in.h"
#include "arena/report/figures.h"
#include "arena/report/replay.h"
#include "arena/report/summary.h"
#include "arena/report/verdict.h"
#include "common/clock.h"
#include "common/escape.h"

// As a terminal would show it: lines and tabs stay, and colour codes go.
static json_t *describe_stderr(const Stream *err) {
    g_autoptr(GRegex) unseen = g_regex_new("\\e\\[[0-9;?]*[A-Za-z]|\\r(?=\\n)", 0, 0, NULL);
    g_autoptr(GRegex) controls = g_regex_new("(?![\\t\\n])\\p{Cc}", 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(err->bytes, (gssize)err->length);
    g_autofree char *seen = g_regex_replace_literal(unseen, valid, -1, 0, "", 0, NULL);
    g_autofree char *text = g_regex_replace_literal(controls, seen, -1, 0, "\uFFFD", 0, NULL);
    return json_string(text);
}

// Its stdout stays escaped, since a stray tab or space may be the very fault. A forfeit has a
// `turn` if the loser was asked for a move.
static json_t *describe_forfeit(const Game *game, int64_t time_ms) {
    if (game->reason == REASON_LAST_STONE)
        return NULL;
    json_t *json = record_forfeit(&game->forfeit);
    json_object_set_new(json, "reason", json_string(REASON_NAMES[game->reason]));
    json_object_set_new(json, "stderr", describe_stderr(&game->forfeit.err));
    int64_t ns = forfeited_turn_ns(game, !game->winner);
    int64_t left_ns = clock_left_ns(game, time_ms, !game->winner, game->ply_count) - ns;
    if (ns > 0)
        json_object_set_new(json, "turn",
                            json_pack("{ss ss}", "time", figure_ms(ns).text, "left",
                                      figure_ms(MAX(left_ns, 0)).text));
    return json;
}

// A blunder has the move that would have won as its `better`.
static json_t *describe_moves(const Game *game, int64_t time_ms) {
    json_t *moves = json_array();
    for (int i = 0; i < game->ply_count; i++) {
        const Ply *ply = &game->plies[i];
        Move best = best_move(&ply->before);
        json_t *better = NULL;
        if (is_blunder(ply))
            better = json_pack("{si si}", "heap", best.heap, "take", best.take);
        // clang-format off
        json_array_append_new(moves, json_pack("{si si ss ss so*}",
            "heap", ply->move.heap,
            "take", ply->move.take,
            "time", figure_ms(ply->ns).text,
            "left", figure_ms(clock_left_ns(game, time_ms, i % SEATS, i + 1)).text,
            "better", better));
        // clang-format on
    }
    return moves;
}

static json_t *describe_games(const Plan *plan, GTree *games) {
    json_t *list = json_array();
    for (GTreeNode *node = g_tree_node_first(games); node; node = g_tree_node_next(node)) {
        const Game *game = g_tree_node_value(node);
        // clang-format off
        json_array_append_new(list, json_pack("{sI s[ii] so so si so*}",
            "number", (json_int_t)game->number,
            "bots", plan_bot_in_seat(plan, game->number, SEAT_FIRST),
                    plan_bot_in_seat(plan, game->number, SEAT_SECOND),
            "heaps", record_heaps(&game->start),
            "moves", describe_moves(game, plan->settings.time_ms),
            "winner", game->winner,
            "forfeit", describe_forfeit(game, plan->settings.time_ms)));
        // clang-format on
    }
    return list;
}

// Each is a first and a last number. An interrupted run of several jobs leaves gaps between them.
static json_t *describe_ranges(const GArray *sorted) {
    const int64_t *numbers = (const int64_t *)sorted->data;
    json_t *ranges = json_array();
    guint first = 0;
    for (guint last = 0; last < sorted->len; last++)
        if (last + 1 == sorted->len || numbers[last + 1] > numbers[last] + 1) {
            json_array_append_new(
                ranges, json_pack("[II]", (json_int_t)numbers[first], (json_int_t)numbers[last]));
            first = last + 1;
        }
    return ranges;
}

// NULL if none took any time.
static json_t *describe_replies(const Histogram *replies) {
    if (replies->max_ns == 0)
        return NULL;
    static const int PERCENTS[] = {1, 25, 50, 75, 99, 100};
    json_t *json = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(PERCENTS); i++) {
        int64_t ns = histogram_percentile(replies, PERCENTS[i]);
        json_array_append_new(
            json, json_pack("{sI ss}", "ns", (json_int_t)ns, "text", figure_ms(ns).text));
    }
    return json;
}

// The bot as --json has it, and what the page needs besides. The two of a match may share a name.
static json_t *describe_bot(const Stats *stats, int index) {
    static const char *const LETTERS[] = {" (A)", " (B)"};
    const Plan *plan = stats->plan;
    const BotStats *bot = &stats->bots[index];
    g_autofree char *name = g_strconcat(escaped(plan->names[index]).text,
                                        plan->is_tournament ? "" : LETTERS[index], NULL);
    json_t *json = summary_json_bot(name, bot);
    for (size_t i = 0; i < GAMES_NAMED && bot->slowest[i].game != 0; i++)
        json_object_set_new(json_array_get(json_object_get(json, "slowest_turns"), i), "time",
                            json_string(figure_ms(bot->slowest[i].ns).text));
    // clang-format off
    json_object_update_new(json, json_pack("{sb sb sI sI sI so*}",
        "own", is_own_bot(plan, index),
        "field", index >= plan->candidates,
        "games", (json_int_t)bot->games,
        "games_with_blunders", (json_int_t)bot->games_with_blunders,
        "games_with_forfeits", (json_int_t)bot->forfeit_count,
        "replies", describe_replies(&bot->replies)));
    // clang-format on
    return json;
}

// Each row is a label and two figures.
static json_t *describe_match(const Stats *stats) {
    MatchFigures a = figures_of_match(&stats->bots[0]), b = figures_of_match(&stats->bots[1]);
    json_t *rows = json_array();
    for (int row = 0; row < MATCH_ROWS; row++)
        json_array_append_new(rows, json_pack("[sss]", a.rows[row].label, a.rows[row].figure.text,
                                              b.rows[row].figure.text));
    return json_pack("{so}", "match", rows);
}

static json_t *describe_verdict(const Verdict *verdict) {
    json_t *faults = json_array();
    for (guint i = 0; i < verdict->faults->len; i++)
        json_array_append_new(faults, json_string(verdict->faults->pdata[i]));
    // clang-format off
    return json_pack("{ss ss so ss ss sb}",
        "advice", verdict->advice->str,
        "reason", verdict->reason->str,
        "faults", faults,
        "warning", verdict->warning->str,
        "check", verdict->check,
        "is_safe", verdict->is_safe);
    // clang-format on
}

static json_t *describe_tournament(const Stats *stats, const Commands *commands) {
    Standings standings = standings_of(stats);
    json_t *rows = json_array();
    for (int rank = 0; rank < stats->plan->bot_count; rank++) {
        const Standing *row = &standings.rows[rank];
        json_t *against = json_array();
        for (int other = 0; other < stats->plan->bot_count; other++)
            json_array_append_new(
                against,
                json_string(figure_against(stats, row->bot, standings.rows[other].bot).text));
        StandingFigures figures = figures_of_standing(stats, row);
        // clang-format off
        json_array_append_new(rows, json_pack("{si ss ss ss ss ss ss ss ss so s{sf sf sf}}",
            "bot", row->bot,
            "score", figures.score.text,
            "score_interval", figures.score_interval.text,
            "elo", figures.elo.text,
            "elo_interval", figures.elo_interval.text,
            "blunders", figures.blunders.text,
            "forfeits", figures.forfeits.text,
            "most_clock", figures.most_clock.text,
            "remark", figures.remark,
            "against", against,
            "chart",
                "low", row->score_interval.low,
                "score", row->score,
                "high", row->score_interval.high));
        // clang-format on
    }
    g_auto(Verdict) verdict = verdict_of(stats, &standings, commands);
    return json_pack("{so so}", "standings", rows, "verdict", describe_verdict(&verdict));
}

static json_t *describe_starts(const Starts *starts) {
    if (starts->count > 0)
        return json_sprintf("%zu given start%s", starts->count, starts->count == 1 ? "" : "s");
    if (strcmp(starts->label, "lost") == 0)
        return json_string("random starts that are lost for the first player");
    return json_string(strcmp(starts->label, "random") == 0 ? "random starts" : "unknown starts");
}

static json_t *page_data(const Stats *stats, PageChoice choice, const Commands *commands) {
    const Plan *plan = stats->plan;
    json_t *bots = json_array();
    int64_t forfeits = 0;
    for (int bot = 0; bot < plan->bot_count; bot++) {
        json_array_append_new(bots, describe_bot(stats, bot));
        forfeits += stats->bots[bot].forfeit_count;
    }
    g_autofree char *settings = figures_of_plan(plan);
    // clang-format off
    json_t *json = json_pack("{ss so ss ss s{sI sI sI sI so} so so}",
        "settings", settings,
        "starts", describe_starts(&plan->starts),
        "full_clock", figure_ms(plan->settings.time_ms * NS_PER_MS).text,
        "show_game", commands->show_game,
        "run",
            "games", (json_int_t)stats->games,
            "games_planned", (json_int_t)plan->games,
            "games_with_blunders", (json_int_t)stats->games_with_blunders,
            "games_with_forfeits", (json_int_t)forfeits,
            "recorded", describe_ranges(choice.recorded),
        "bots", bots,
        "games", describe_games(plan, choice.games));
    // clang-format on
    json_object_update_new(json, plan->is_tournament ? describe_tournament(stats, commands)
                                                     : describe_match(stats));
    return json;
}

// The assembler copies the files in, as one string. The Makefile lists them as prerequisites.
#define PART(file) ".incbin \"src/arena/report/page/" file "\"\n"
#define EMBED(name, parts)                                                                         \
    __asm__(".pushsection .rodata\n" #name ": " parts ".byte 0\n.popsection");                     \
    extern const char(name)[] __attribute__((visibility("hidden")))

EMBED(page_html, PART("page.html"));
EMBED(page_css, PART("page.css"));
EMBED(page_js, PART("common.js") PART("summary.js") PART("games.js") PART("board.js"));

char *html_page(const Stats *stats, PageChoice choice, const Commands *commands) {
    json_auto_t *data = page_data(stats, choice, commands);
    g_autofree char *json = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(6));
    // With every "<" escaped, no name or stderr can end the script element that holds the data.
    g_auto(GStrv) pieces = g_strsplit(json, "<", -1);
    g_autofree char *script = g_strjoinv("\\u003c", pieces);
    GString *page = g_string_new(page_html);
    g_string_replace(page, "/* page.css */", page_css, 1);
    g_string_replace(page, "/* scripts */", page_js, 1);
    g_string_replace(page, "/* data */", script, 1); // last, since it may hold those marks
    return g_string_free(page, FALSE);
}
