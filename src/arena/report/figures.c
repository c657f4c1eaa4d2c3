#include "arena/report/figures.h"

#include "common/clock.h"
#include "common/program.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

static const Figure NO_SAMPLES = {"-"};

PRINTF_LIKE(1) static Figure figure(const char *format, ...) {
    Figure result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

Figure figure_ms(int64_t ns) {
    return figure("%.3f ms", (double)ns / NS_PER_MS);
}

static Figure percentile(const Histogram *times, int percent) {
    return times->count > 0 ? figure_ms(histogram_percentile(times, percent)) : NO_SAMPLES;
}

static Figure percentage(int64_t part, int64_t whole) {
    return whole > 0 ? figure("%.1f%%", 100.0 * (double)part / (double)whole) : NO_SAMPLES;
}

static Figure share(int64_t part, int64_t whole) {
    if (whole == 0)
        return NO_SAMPLES;
    return figure("%" PRId64 " of %" PRId64 " (%s)", part, whole, percentage(part, whole).text);
}

static Figure steal_interval(const BotStats *bot) {
    if (bot->lost_starts == 0)
        return NO_SAMPLES;
    Interval steals = stats_steal_interval(bot);
    return figure("%.1f%% to %.1f%%", 100 * steals.low, 100 * steals.high);
}

static Figure most_clock(const BotStats *bot) {
    return bot->games > 0 ? figure_ms(bot->most_clock_ns) : NO_SAMPLES;
}

Figure figure_against(const Stats *stats, int bot, int other) {
    int64_t wins = stats->bots[bot].wins_against[other];
    return percentage(wins, wins + stats->bots[other].wins_against[bot]);
}

MatchFigures figures_of_match(const BotStats *bot) {
    return (MatchFigures){{
        {"wins", share(bot->wins, bot->games)},
        {"won starts converted", share(bot->converted, bot->won_starts)},
        {"lost starts stolen", share(bot->stolen, bot->lost_starts)},
        {"  95% interval", steal_interval(bot)},
        {"blunders", figure("%" PRId64, bot->blunders)},
        {"forfeits", figure("%" PRId64, bot->forfeit_count)},
        {"reply time p50", percentile(&bot->replies, 50)},
        {"reply time p99", percentile(&bot->replies, 99)},
        {"reply time max", percentile(&bot->replies, 100)},
        {"most clock in a game", most_clock(bot)},
        {"start-up p50", percentile(&bot->startups, 50)},
    }};
}

// With its sign, unless it rounds to 0.
static Figure elo(double rating) {
    return rint(rating) == 0 ? figure("0") : figure("%+.0f", rating);
}

static const char *remark_on(const Plan *plan, const Standing *row) {
    if (row->bot >= plan->candidates)
        return "field";
    return row->behind_leader ? "behind" : "";
}

StandingFigures figures_of_standing(const Stats *stats, const Standing *row) {
    const BotStats *bot = &stats->bots[row->bot];
    Interval scores = row->score_interval, elos = row->elo_interval;
    StandingFigures figures = {
        .score = figure("%.1f%%", 100 * row->score),
        .score_interval = figure("%.1f to %.1f", 100 * scores.low, 100 * scores.high),
        .elo = elo(row->elo),
        .elo_interval = figure("%s to %s", elo(elos.low).text, elo(elos.high).text),
        .blunders = figure("%" PRId64, bot->blunders),
        .forfeits = figure("%" PRId64, bot->forfeit_count),
        .most_clock = most_clock(bot),
        .remark = remark_on(stats->plan, row),
    };
    if (bot->games == 0)
        figures.score = figures.score_interval = figures.elo = figures.elo_interval = NO_SAMPLES;
    return figures;
}

char *figures_of_plan(const Plan *plan) {
    GString *text = g_string_new("");
    if (plan->is_tournament)
        g_string_append_printf(text, "bots %d, field %d, pairings %d, ", plan->candidates,
                               plan->bot_count - plan->candidates, plan_pairings(plan));
    g_string_append_printf(
        text, "games %" PRId64 ", seed %" PRIu64 ", clock %" PRId64 " ms, lag %" PRId64 " ms",
        plan->games, plan->settings.seed, plan->settings.time_ms, plan->settings.lag_ms);
    if (plan->jobs > 0)
        g_string_append_printf(text, ", jobs %d", plan->jobs);
    return g_string_free(text, FALSE);
}
