#include "arena/report/summary.h"

#include "arena/record/record.h"
#include "common/clock.h"

#include <inttypes.h>

static char *share(int64_t part, int64_t whole) {
    return g_strdup_printf(whole > 0 ? "%" PRId64 " of %" PRId64 " (%.1f%%)" : "-", part, whole,
                           100.0 * (double)part / (double)whole);
}

static char *milliseconds(int64_t samples, int64_t ns) {
    return g_strdup_printf(samples > 0 ? "%.3f ms" : "-", (double)ns / NS_PER_MS);
}

static char *percentile(const Histogram *times, int percent) {
    return milliseconds(times->count, histogram_percentile(times, percent));
}

// A bot's cells, in the order of print_table's labels.
static char **table_column(const BotStats *bot) {
    int64_t games = bot->won_starts + bot->lost_starts, forfeits = 0;
    for (int reason = 0; reason < REASONS; reason++)
        forfeits += bot->forfeits[reason].count;
    Interval steals = stats_steal_interval(bot);
    const char *interval_format = bot->lost_starts > 0 ? "%.1f%% to %.1f%%" : "-";
    char *column[] = {
        share(bot->wins, games),
        share(bot->converted, bot->won_starts),
        share(bot->stolen, bot->lost_starts),
        g_strdup_printf(interval_format, 100 * steals.low, 100 * steals.high),
        g_strdup_printf("%" PRId64, bot->blunders),
        g_strdup_printf("%" PRId64, forfeits),
        percentile(&bot->replies, 50),
        percentile(&bot->replies, 99),
        percentile(&bot->replies, 100),
        milliseconds(games, bot->most_clock_ns),
        percentile(&bot->startups, 50),
        NULL,
    };
    return g_memdup2(column, sizeof column);
}

static void print_table(const Stats *stats) {
    static const char *const LABELS[] = {
        "wins",
        "won starts converted",
        "lost starts stolen",
        "  95% interval",
        "blunders",
        "forfeits",
        "reply time p50",
        "reply time p99",
        "reply time max",
        "most clock in a game",
        "start-up p50",
    };
    g_auto(GStrv) a = table_column(&stats->bots[0]);
    g_auto(GStrv) b = table_column(&stats->bots[1]);
    printf("%-22s %-28s %s\n", "", "A", "B");
    for (size_t row = 0; row < G_N_ELEMENTS(LABELS); row++)
        printf("%-22s %-28s %s\n", LABELS[row], a[row], b[row]);
}

static void print_forfeits(char letter, const BotStats *bot) {
    for (int reason = 0; reason < REASONS; reason++) {
        const Forfeits *lost = &bot->forfeits[reason];
        if (lost->count == 0)
            continue;
        printf("\n%c forfeited %" PRId64 " by %s, first in game %" PRId64 ": %s\n", letter,
               lost->count, REASON_NAMES[reason], lost->first_game, lost->forfeit.cause);
        forfeit_print(stdout, &lost->forfeit);
    }
}

void summary_print_heading(const Plan *plan) {
    printf("A: %s\nB: %s\n", plan->names[0], plan->names[1]);
    printf("games %" PRId64 ", seed %" PRIu64 ", clock %" PRId64 " ms, lag %" PRId64
           " ms, jobs %d\n",
           plan->games, plan->settings.seed, plan->settings.time_ms, plan->settings.lag_ms,
           plan->jobs);
    fflush(stdout);
}

void summary_print(const Plan *plan, const Stats *stats) {
    if (stats->games < plan->games)
        printf("\nStopped after %" PRId64 " of %" PRId64 " games.\n", stats->games, plan->games);
    printf("\n");
    print_table(stats);
    print_forfeits('A', &stats->bots[0]);
    print_forfeits('B', &stats->bots[1]);
}

static json_t *describe_times(const Histogram *times) {
    if (times->count == 0)
        return json_null();
    return json_pack("{sI sI sI}", "p50", (json_int_t)histogram_percentile(times, 50), "p99",
                     (json_int_t)histogram_percentile(times, 99), "max", (json_int_t)times->max_ns);
}

static json_t *describe_interval(const BotStats *bot) {
    if (bot->lost_starts == 0)
        return json_null();
    Interval interval = stats_steal_interval(bot);
    return json_pack("[ff]", interval.low, interval.high);
}

static json_t *describe_bot(const char *name, const BotStats *bot) {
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
    return json_pack("{so sI sI sI sI sI so sI so so so sI so}",
        "name", record_name(name),
        "wins", (json_int_t)bot->wins,
        "won_starts", (json_int_t)bot->won_starts,
        "converted", (json_int_t)bot->converted,
        "lost_starts", (json_int_t)bot->lost_starts,
        "stolen", (json_int_t)bot->stolen,
        "stolen_interval", describe_interval(bot),
        "blunders", (json_int_t)bot->blunders,
        "forfeits", counts,
        "first_forfeits", examples,
        "reply_ns", describe_times(&bot->replies),
        "most_clock_ns", (json_int_t)bot->most_clock_ns,
        "startup_ns", describe_times(&bot->startups));
    // clang-format on
}

void summary_print_json(const Plan *plan, const Stats *stats) {
    // clang-format off
    json_t *json = json_pack("{sI sI sb sI sI sI si s[oo]}",
        "games", (json_int_t)stats->games,
        "games_planned", (json_int_t)plan->games,
        "finished", stats->games == plan->games,
        "seed", (json_int_t)plan->settings.seed,
        "time_ms", (json_int_t)plan->settings.time_ms,
        "lag_ms", (json_int_t)plan->settings.lag_ms,
        "jobs", plan->jobs,
        "bots", describe_bot(plan->names[0], &stats->bots[0]),
                describe_bot(plan->names[1], &stats->bots[1]));
    // clang-format on
    json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(json);
}
