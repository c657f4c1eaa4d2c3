#include "arena/report/stats.h"

#include <math.h>

// A duration keeps its top eight bits, and the number of bits dropped picks the row.
void histogram_add(Histogram *histogram, int64_t ns) {
    int dropped = 0;
    while (ns >> dropped >= 2 * HISTOGRAM_STEPS)
        dropped++;
    histogram->buckets[dropped * HISTOGRAM_STEPS + (ns >> dropped)]++;
    if (histogram->count++ == 0 || ns < histogram->min_ns)
        histogram->min_ns = ns;
    if (ns > histogram->max_ns)
        histogram->max_ns = ns;
}

static int64_t bucket_middle(int bucket) {
    int dropped = bucket < HISTOGRAM_STEPS ? 0 : bucket / HISTOGRAM_STEPS - 1;
    int64_t width = INT64_C(1) << dropped;
    return (bucket - dropped * HISTOGRAM_STEPS) * width + width / 2;
}

int64_t histogram_percentile(const Histogram *histogram, int percent) {
    int64_t rank = (histogram->count * percent + 99) / 100;
    if (rank >= histogram->count)
        return histogram->max_ns;
    int bucket = 0;
    for (int64_t seen = histogram->buckets[0]; seen < rank; seen += histogram->buckets[bucket])
        bucket++;
    int64_t ns = bucket_middle(bucket);
    return ns < histogram->min_ns   ? histogram->min_ns
           : ns > histogram->max_ns ? histogram->max_ns
                                    : ns;
}

static void add_forfeit(Forfeits *forfeits, const Game *game) {
    if (forfeits->count++ == 0 || game->number < forfeits->first_game) {
        forfeits->first_game = game->number;
        forfeits->forfeit = game->forfeit;
    }
}

static void add_seat(BotStats *bot, const Game *game, int seat) {
    bool won = game->winner == seat;
    bot->wins += won;
    if (position_is_won(&game->start) == (seat == SEAT_FIRST)) {
        bot->won_starts++;
        bot->converted += won;
    } else {
        bot->lost_starts++;
        bot->stolen += won;
    }
    if (!won && game->reason != REASON_LAST_STONE)
        add_forfeit(&bot->forfeits[game->reason], game);
    if (game->clock_ns[seat] > bot->most_clock_ns)
        bot->most_clock_ns = game->clock_ns[seat];
    if (game->startup_ns[seat] > 0)
        histogram_add(&bot->startups, game->startup_ns[seat]);
}

void stats_add(Stats *stats, const Game *game) {
    stats->games++;
    for (int seat = 0; seat < SEATS; seat++)
        add_seat(&stats->bots[plan_bot_in_seat(game->number, seat)], game, seat);
    Position position = game->start;
    for (int i = 0; i < game->ply_count; i++) {
        BotStats *bot = &stats->bots[plan_bot_in_seat(game->number, i % SEATS)];
        bot->blunders += is_blunder(&position, game->plies[i].move);
        histogram_add(&bot->replies, game->plies[i].ns);
        position_play(&position, game->plies[i].move);
    }
}

Interval stats_steal_interval(const BotStats *bot) {
    const double z = 1.959964;
    double trials = (double)bot->lost_starts, hits = (double)bot->stolen;
    double centre = (hits + z * z / 2) / (trials + z * z);
    double reach = z * sqrt(hits * (trials - hits) / trials + z * z / 4) / (trials + z * z);
    return (Interval){fmax(centre - reach, 0), fmin(centre + reach, 1)};
}
