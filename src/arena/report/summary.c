#include "arena/report/summary.h"

#include "arena/referee/draw.h"
#include "arena/report/standings.h"
#include "common/clock.h"
#include "common/escape.h"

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

// A bot's cells, in the order of print_match's labels.
static char **table_column(const BotStats *bot) {
    Interval steals = stats_steal_interval(bot);
    const char *interval_format = bot->lost_starts > 0 ? "%.1f%% to %.1f%%" : "-";
    char *column[] = {
        share(bot->wins, bot->games),
        share(bot->converted, bot->won_starts),
        share(bot->stolen, bot->lost_starts),
        g_strdup_printf(interval_format, 100 * steals.low, 100 * steals.high),
        g_strdup_printf("%" PRId64, bot->blunders),
        g_strdup_printf("%" PRId64, bot->forfeit_count),
        percentile(&bot->replies, 50),
        percentile(&bot->replies, 99),
        percentile(&bot->replies, 100),
        milliseconds(bot->games, bot->most_clock_ns),
        percentile(&bot->startups, 50),
        NULL,
    };
    return g_memdup2(column, sizeof column);
}

static void print_match(const Stats *stats) {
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

// In columns of a terminal: a Hangul syllable takes two.
static int width_of(const char *text) {
    int width = 0;
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        width += g_unichar_iswide(c) ? 2 : !g_unichar_iszerowidth(c);
    }
    return width;
}

// Begins a row of either table; with rank 0, its heading.
static void print_name(const Plan *plan, int rank, const char *name) {
    int widest = width_of("bot");
    for (int bot = 0; bot < plan->bot_count; bot++)
        widest = MAX(widest, width_of(escaped(plan->names[bot]).text));
    printf(rank > 0 ? "%2d" : "  ", rank);
    printf("  %s%*s", escaped(name).text, widest - width_of(escaped(name).text), "");
}

static void print_standings(const Stats *stats, const Standings *standings) {
    const Plan *plan = stats->plan;
    print_name(plan, 0, "bot");
    puts("   score    95% interval    Elo    95% interval  blunders  forfeits  most clock");
    for (int rank = 0; rank < plan->bot_count; rank++) {
        const Standing *row = &standings->rows[rank];
        const BotStats *bot = &stats->bots[row->bot];
        g_autofree char *scores = g_strdup_printf("%.1f to %.1f", 100 * row->score_interval.low,
                                                  100 * row->score_interval.high);
        g_autofree char *elos =
            g_strdup_printf("%+.0f to %+.0f", row->elo_interval.low, row->elo_interval.high);
        g_autofree char *clock = milliseconds(bot->games, bot->most_clock_ns);
        print_name(plan, rank + 1, plan->names[row->bot]);
        printf("  %5.1f%%  %14s  %+5.0f  %14s  %8" PRId64 "  %8" PRId64 "  %10s%s\n",
               100 * row->score, scores, row->elo, elos, bot->blunders, bot->forfeit_count, clock,
               rank >= plan->candidates ? "  field"
               : row->behind_leader     ? "  behind"
                                        : "");
    }
}

static void print_cross_table(const Stats *stats, const Standings *standings) {
    const Plan *plan = stats->plan;
    puts("\nThe share of games won against each:");
    print_name(plan, 0, "");
    for (int rank = 0; rank < plan->bot_count; rank++)
        printf("%8d", rank + 1);
    for (int rank = 0; rank < plan->bot_count; rank++) {
        int bot = standings->rows[rank].bot;
        putchar('\n');
        print_name(plan, rank + 1, plan->names[bot]);
        for (const Standing *other = standings->rows; other < standings->rows + plan->bot_count;
             other++) {
            int64_t wins = stats->bots[bot].wins_against[other->bot];
            int64_t games = wins + stats->bots[other->bot].wins_against[bot];
            printf(games > 0 ? "%7.1f%%" : "       -", 100.0 * (double)wins / (double)games);
        }
    }
    putchar('\n');
}

static void print_games(const char *who, const char *did, const int64_t numbers[GAMES_NAMED],
                        const char *show_game) {
    if (numbers[0] != 0)
        printf("\nThe first games in which %s %s:\n", who, did);
    for (int i = 0; i < GAMES_NAMED && numbers[i] != 0; i++)
        printf("  %s %" PRId64 "\n", show_game, numbers[i]);
}

static void print_forfeits(const char *who, const BotStats *bot) {
    for (int reason = 0; reason < REASONS; reason++) {
        const Forfeits *lost = &bot->forfeits[reason];
        if (lost->count == 0)
            continue;
        printf("\n%s forfeited %" PRId64 " by %s, first in game %" PRId64 ": %s\n", who,
               lost->count, REASON_NAMES[reason], lost->first_game, lost->forfeit.cause);
        draw_streams(stdout, &lost->forfeit);
    }
}

// The field is there to blunder, so only its forfeits are shown.
static void print_faults(const Stats *stats, const char *show_game) {
    const Plan *plan = stats->plan;
    for (int bot = 0; bot < plan->bot_count; bot++) {
        Escaped who = escaped(plan->is_tournament ? plan->names[bot] : bot == 0 ? "A" : "B");
        print_forfeits(who.text, &stats->bots[bot]);
        print_games(who.text, "forfeited", stats->bots[bot].forfeited_in, show_game);
        if (bot < plan->candidates)
            print_games(who.text, "blundered", stats->bots[bot].blundered_in, show_game);
    }
}

void summary_print_heading(const Plan *plan) {
    if (plan->is_tournament)
        printf("bots %d, field %d, pairings %d, ", plan->candidates,
               plan->bot_count - plan->candidates, plan_pairings(plan));
    else
        printf("A: %s\nB: %s\n", escaped(plan->names[0]).text, escaped(plan->names[1]).text);
    printf("games %" PRId64 ", seed %" PRIu64 ", clock %" PRId64 " ms, lag %" PRId64 " ms",
           plan->games, plan->settings.seed, plan->settings.time_ms, plan->settings.lag_ms);
    printf(plan->jobs > 0 ? ", jobs %d\n" : "\n", plan->jobs);
}

void summary_print(const Stats *stats, const char *show_game) {
    if (stats->games < stats->plan->games)
        printf("\nStopped after %" PRId64 " of %" PRId64 " games.\n", stats->games,
               stats->plan->games);
    putchar('\n');
    if (!stats->plan->is_tournament) {
        print_match(stats);
        print_faults(stats, show_game);
    } else if (stats->games > 0) {
        Standings standings = standings_of(stats);
        print_standings(stats, &standings);
        print_cross_table(stats, &standings);
        print_faults(stats, show_game);
        g_autofree char *verdict = standings_verdict(&standings, stats);
        printf("\n%s\n", verdict);
    }
}
