#include "arena/report/stats.h"

#include "common/clock.h"
#include "common/rng.h"

#include <math.h>

// Past this many, more distinct games would hardly narrow the interval.
enum { MOST_LOST_GAMES = 1 << 18 };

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
    return CLAMP(ns, histogram->min_ns, histogram->max_ns);
}

static void add_forfeit(Forfeits *forfeits, const Game *game) {
    bool is_better = game->forfeit.was_examined != forfeits->forfeit.was_examined
                         ? game->forfeit.was_examined
                         : game->number < forfeits->first_game;
    if (forfeits->count++ == 0 || is_better) {
        forfeits->first_game = game->number;
        forfeits->forfeit = game->forfeit;
    }
}

// Keeps the lowest numbers, in order.
static void name_game(int64_t numbers[GAMES_NAMED], int64_t number) {
    for (int i = GAMES_NAMED - 1; i >= 0 && (numbers[i] == 0 || number < numbers[i]); i--) {
        if (i + 1 < GAMES_NAMED)
            numbers[i + 1] = numbers[i];
        numbers[i] = number;
    }
}

// Equal for games with the same start, moves and winner.
static uint64_t hash_game(const Game *game) {
    uint64_t hash = (uint64_t)game->winner;
    for (int heap = 0; heap < MAX_HEAPS; heap++)
        hash = rng_mix(hash + game->start.heaps[heap] + 1);
    for (const Ply *ply = game->plies; ply < game->plies + game->ply_count; ply++)
        hash = rng_mix(hash + (uint64_t)(ply->move.take * MAX_HEAPS + ply->move.heap));
    return hash;
}

static void add_lost_game(BotStats *bot, const Game *game) {
    if (bot->lost_games == NULL)
        bot->lost_games = g_hash_table_new(NULL, NULL);
    if (g_hash_table_size(bot->lost_games) < MOST_LOST_GAMES)
        g_hash_table_add(bot->lost_games, GSIZE_TO_POINTER(hash_game(game)));
}

static bool is_slower(const SlowTurn *turn, const SlowTurn *other) {
    if (other->game == 0)
        return true;
    if (turn->ns != other->ns)
        return turn->ns > other->ns;
    return turn->game < other->game; // a game's own turns come in order
}

static void rank_turn(SlowTurn slowest[GAMES_NAMED], SlowTurn turn) {
    for (int i = GAMES_NAMED - 1; i >= 0 && is_slower(&turn, &slowest[i]); i--) {
        if (i + 1 < GAMES_NAMED)
            slowest[i + 1] = slowest[i];
        slowest[i] = turn;
    }
}

int64_t forfeited_turn_ns(const Game *game, int seat) {
    if (!game_forfeited_by(game, seat))
        return 0;
    int64_t ns = game->clock_ns[seat];
    for (int i = seat; i < game->ply_count; i += SEATS)
        ns -= game->plies[i].ns;
    return MAX(ns, 0); // a record need not have the clocks
}

static void add_turns(BotStats *bot, const Game *game, int seat) {
    for (int i = seat; i < game->ply_count; i += SEATS) {
        const Ply *ply = &game->plies[i];
        histogram_add(&bot->replies, ply->ns);
        rank_turn(bot->slowest, (SlowTurn){game->number, i + 1, ply->before, .ns = ply->ns});
    }
    int64_t ns = forfeited_turn_ns(game, seat);
    if (ns == 0)
        return;
    if (game->reason == REASON_TIMEOUT)
        histogram_add(&bot->replies, ns);
    rank_turn(bot->slowest, (SlowTurn){game->number, game->ply_count + 1, *game_position(game), ns,
                                       .forfeit = REASON_NAMES[game->reason]});
}

// A judge may be half as fast, so a bot is short of time from half of its clock, as in nimbench.
// The lag is not the bot's work, and would not double.
static bool would_time_out_at_half_speed(const GameSettings *settings, const Game *game, int seat) {
    int64_t turns = (game->ply_count + 1 - seat) / SEATS;
    int64_t work_ns = game->clock_ns[seat] - turns * settings->lag_ms * NS_PER_MS;
    return work_ns >= settings->time_ms * NS_PER_MS - game->clock_ns[seat];
}

static void add_seat(Stats *stats, const Game *game, int seat, int blunders) {
    BotStats *bot = &stats->bots[plan_bot_in_seat(stats->plan, game->number, seat)];
    bool won = game->winner == seat;
    bot->games++;
    bot->wins += won;
    bot->wins_against[plan_bot_in_seat(stats->plan, game->number, !seat)] += won;
    if (position_is_won(&game->start) == (seat == SEAT_FIRST)) {
        bot->won_starts++;
        bot->converted += won;
    } else {
        bot->lost_starts++;
        bot->stolen += won;
        if (stats->plan->starts.count > 0)
            add_lost_game(bot, game);
    }
    bot->blunders += blunders;
    if (blunders > 0) {
        bot->games_with_blunders++;
        name_game(bot->blundered_in, game->number);
    }
    if (game_forfeited_by(game, seat)) {
        bot->forfeit_count++;
        name_game(bot->forfeited_in, game->number);
        add_forfeit(&bot->forfeits[game->reason], game);
    }
    bot->most_clock_ns = MAX(bot->most_clock_ns, game->clock_ns[seat]);
    bot->is_short_of_time |= would_time_out_at_half_speed(&stats->plan->settings, game, seat);
    if (game->startup_ns[seat] > 0)
        histogram_add(&bot->startups, game->startup_ns[seat]);
    add_turns(bot, game, seat);
}

static void add_to_start(Stats *stats, const Game *game) {
    int pairings = plan_pairings(stats->plan), pairing = (int)((game->number - 1) % pairings);
    int64_t round = plan_round(stats->plan, game->number), index = (round - 1) / SEATS;
    StartResults *start = g_tree_lookup(stats->starts, &index);
    if (start == NULL) {
        start = g_malloc0(sizeof *start + (size_t)pairings * sizeof *start->wins);
        start->index = index;
        g_tree_insert(stats->starts, &start->index, start);
    }
    int swapped = (int)((round - 1) % SEATS); // 1 if the later bot moves first
    start->games++;
    start->wins[pairing][swapped ? !game->winner : game->winner]++;
    start->hash += rng_mix(hash_game(game) + (uint64_t)(SEATS * pairing + swapped));
}

int compare_int64(const void *a, const void *b, G_GNUC_UNUSED void *unused) {
    const int64_t *first = a, *second = b;
    return (*first > *second) - (*first < *second);
}

Stats *stats_new(const Plan *plan) {
    Stats *stats = g_new0(Stats, 1);
    stats->plan = plan;
    stats->starts = g_tree_new_full(compare_int64, NULL, NULL, g_free);
    return stats;
}

void stats_add(Stats *stats, const Game *game) {
    stats->games++;
    int blunders[SEATS] = {game_blunders(game, SEAT_FIRST), game_blunders(game, SEAT_SECOND)};
    stats->games_with_blunders += blunders[SEAT_FIRST] + blunders[SEAT_SECOND] > 0;
    for (int seat = 0; seat < SEATS; seat++)
        add_seat(stats, game, seat, blunders[seat]);
    if (stats->plan->is_tournament)
        add_to_start(stats, game);
    if (stats->plan->only != 0)
        stats->only_game = *game;
}

void stats_free(Stats *stats) {
    for (int bot = 0; bot < MAX_BOTS; bot++)
        g_clear_pointer(&stats->bots[bot].lost_games, g_hash_table_unref);
    g_tree_unref(stats->starts);
    g_free(stats);
}

bool is_own_bot(const Plan *plan, int bot) {
    return bot < plan->candidates && plan->names[bot][0] != '@';
}

bool stats_name_game(const Stats *stats, int64_t number) {
    for (int seat = 0; seat < SEATS; seat++) {
        const BotStats *bot = &stats->bots[plan_bot_in_seat(stats->plan, number, seat)];
        for (int i = 0; i < GAMES_NAMED; i++)
            if (bot->blundered_in[i] == number || bot->forfeited_in[i] == number ||
                bot->slowest[i].game == number)
                return true;
        for (int reason = 0; reason < REASONS; reason++)
            if (bot->forfeits[reason].first_game == number)
                return true;
    }
    return false;
}

// The share is that of all the games, but a list's repeated games make it no surer. Random starts
// that happen to repeat do, since they were drawn independently.
Interval stats_steal_interval(const BotStats *bot) {
    const double z = 1.959964;
    double trials =
        (double)(bot->lost_games ? g_hash_table_size(bot->lost_games) : bot->lost_starts);
    double hits = (double)bot->stolen * trials / (double)bot->lost_starts;
    double centre = (hits + z * z / 2) / (trials + z * z);
    double reach = z * sqrt(hits * (trials - hits) / trials + z * z / 4) / (trials + z * z);
    return (Interval){fmax(centre - reach, 0), fmin(centre + reach, 1)};
}
