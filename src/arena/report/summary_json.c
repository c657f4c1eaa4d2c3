#include "arena/report/summary.h"

#include "arena/record/record.h"
#include "arena/report/verdict.h"

static json_t *describe_times(const Histogram *times) {
    if (times->count == 0)
        return json_null();
    return json_pack("{sI sI sI}", "p50", (json_int_t)histogram_percentile(times, 50), "p99",
                     (json_int_t)histogram_percentile(times, 99), "max", (json_int_t)times->max_ns);
}

static json_t *describe_interval(Interval interval) {
    return json_pack("[ff]", interval.low, interval.high);
}

static json_t *describe_games(const int64_t numbers[GAMES_NAMED]) {
    json_t *list = json_array();
    for (int i = 0; i < GAMES_NAMED && numbers[i] != 0; i++)
        json_array_append_new(list, json_integer(numbers[i]));
    return list;
}

static json_t *describe_slowest(const SlowTurn turns[GAMES_NAMED]) {
    json_t *list = json_array();
    for (const SlowTurn *turn = turns; turn < turns + GAMES_NAMED && turn->game != 0; turn++)
        // clang-format off
        json_array_append_new(list, json_pack("{sI si so sI ss?}",
            "game", (json_int_t)turn->game,
            "move", turn->move,
            "heaps", record_heaps(&turn->position),
            "ns", (json_int_t)turn->ns,
            "forfeit", turn->forfeit));
    // clang-format on
    return list;
}

json_t *summary_json_bot(const char *name, const BotStats *bot) {
    json_t *counts = json_object(), *examples = json_object();
    for (int reason = REASON_TIMEOUT; reason < REASONS; reason++) {
        const Forfeits *lost = &bot->forfeits[reason];
        json_object_set_new(counts, REASON_NAMES[reason], json_integer(lost->count));
        if (lost->count > 0) {
            json_t *example = record_forfeit(&lost->forfeit);
            json_object_set_new(example, "game", json_integer(lost->first_game));
            json_object_set_new(examples, REASON_NAMES[reason], example);
        }
    }
    // clang-format off
    return json_pack("{so sI sI sI sI sI so? sI so so so sI so so so so}",
        "name", record_name(name),
        "wins", (json_int_t)bot->wins,
        "won_starts", (json_int_t)bot->won_starts,
        "converted", (json_int_t)bot->converted,
        "lost_starts", (json_int_t)bot->lost_starts,
        "stolen", (json_int_t)bot->stolen,
        "stolen_interval", bot->lost_starts > 0 ? describe_interval(stats_steal_interval(bot)) : NULL,
        "blunders", (json_int_t)bot->blunders,
        "forfeits", counts,
        "first_forfeits", examples,
        "reply_ns", describe_times(&bot->replies),
        "most_clock_ns", (json_int_t)bot->most_clock_ns,
        "startup_ns", describe_times(&bot->startups),
        "blundered_in", describe_games(bot->blundered_in),
        "forfeited_in", describe_games(bot->forfeited_in),
        "slowest_turns", describe_slowest(bot->slowest));
    // clang-format on
}

static json_t *describe_standing(const Stats *stats, const Standings *standings, int rank) {
    const Standing *row = &standings->rows[rank];
    const BotStats *bot = &stats->bots[row->bot];
    json_t *against = json_array();
    for (int other = 0; other < stats->plan->bot_count; other++)
        json_array_append_new(against, json_integer(bot->wins_against[standings->rows[other].bot]));
    json_t *json = summary_json_bot(stats->plan->names[row->bot], bot);
    // clang-format off
    json_object_update_new(json, json_pack("{sb sI sf so sf so sb so}",
        "field", row->bot >= stats->plan->candidates,
        "games", (json_int_t)bot->games,
        "score", row->score,
        "score_interval", describe_interval(row->score_interval),
        "elo", row->elo,
        "elo_interval", describe_interval(row->elo_interval),
        "behind_leader", row->behind_leader,
        "wins_against", against));
    // clang-format on
    if (bot->games == 0)
        json_object_update_new(
            json, json_pack("{sn sn sn sn}", "score", "score_interval", "elo", "elo_interval"));
    return json;
}

static void add_standings(json_t *json, const Stats *stats, const Commands *commands) {
    json_t *rows = json_array();
    json_object_set_new(json, "standings", rows);
    json_object_set_new(json, "verdict", json_null());
    if (stats->games == 0)
        return;
    Standings standings = standings_of(stats);
    for (int rank = 0; rank < stats->plan->bot_count; rank++)
        json_array_append_new(rows, describe_standing(stats, &standings, rank));
    g_auto(Verdict) verdict = verdict_of(stats, &standings, commands);
    g_autofree char *line = verdict_line(&verdict);
    json_object_set_new(json, "verdict", json_string(line));
}

void summary_print_json(const Stats *stats, const Commands *commands) {
    const Plan *plan = stats->plan;
    // clang-format off
    json_auto_t *json = json_pack("{sI sI sb sI sI sI so?}",
        "games", (json_int_t)stats->games,
        "games_planned", (json_int_t)plan->games,
        "finished", stats->games == plan->games,
        "seed", (json_int_t)plan->settings.seed,
        "time_ms", (json_int_t)plan->settings.time_ms,
        "lag_ms", (json_int_t)plan->settings.lag_ms,
        "jobs", plan->jobs > 0 ? json_integer(plan->jobs) : NULL);
    // clang-format on
    if (plan->is_tournament)
        add_standings(json, stats, commands);
    else
        json_object_set_new(json, "bots",
                            json_pack("[oo]", summary_json_bot(plan->names[0], &stats->bots[0]),
                                      summary_json_bot(plan->names[1], &stats->bots[1])));
    json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    putchar('\n');
}
