// Running totals of a match or a tournament. The order in which games are added does not matter,
// so a live run, a resumed one and a report from a record all give the same figures.
#ifndef ARENA_REPORT_STATS_H
#define ARENA_REPORT_STATS_H

#include "arena/referee/plan.h"

enum { HISTOGRAM_STEPS = 128, HISTOGRAM_DOUBLINGS = 57, GAMES_NAMED = 3 };

// Durations, however many. A percentile is within 0.4% of the true one.
typedef struct {
    int64_t count, min_ns, max_ns;
    int64_t buckets[HISTOGRAM_STEPS * HISTOGRAM_DOUBLINGS];
} Histogram;

typedef struct {
    int64_t count;
    int64_t first_game; // whose details are kept: the one that was examined, or else the earliest
    Forfeit forfeit;
} Forfeits;

typedef struct {
    int64_t game; // 0 for no turn
    int move;     // from 1, counting both seats'
    Position position;
    int64_t ns;
    const char *forfeit; // the name of the reason, if it forfeited on this turn; or NULL
} SlowTurn;

typedef struct {
    int64_t games, wins;
    int64_t wins_against[MAX_BOTS];
    int64_t won_starts, converted;
    int64_t lost_starts, stolen;
    GHashTable *lost_games; // hashes of its games from a lost start, if the starts are a list
    int64_t blunders, games_with_blunders, forfeit_count;
    int64_t blundered_in[GAMES_NAMED], forfeited_in[GAMES_NAMED]; // the earliest games, then 0
    int64_t most_clock_ns;
    bool is_short_of_time;         // a game would have timed out at half the speed
    SlowTurn slowest[GAMES_NAMED]; // of equals, the earliest
    Forfeits forfeits[REASONS];
    Histogram replies; // with those that timed out
    Histogram startups;
} BotStats;

// The games from one start: two for each pairing, once all are played.
typedef struct {
    int64_t index; // from 0
    uint64_t hash; // of all their moves
    int games;
    uint8_t wins[][2]; // by pairing: of its earlier bot, then of its later one
} StartResults;

typedef struct {
    const Plan *plan;
    GTree *starts; // a tournament's StartResults, in order
    int64_t games, games_with_blunders;
    BotStats bots[MAX_BOTS];
    Game only_game; // if the plan is for just one
} Stats;

typedef struct {
    double low, high;
} Interval;

// For a GTree whose keys point to an int64_t.
int compare_int64(const void *a, const void *b, void *unused);

// The duration must not be negative.
void histogram_add(Histogram *histogram, int64_t ns);

// By nearest rank; 0 if empty.
int64_t histogram_percentile(const Histogram *histogram, int percent);

// The plan may be filled in later, before the first game. A match's memory is bounded, and a
// tournament's grows by a StartResults for each start.
Stats *stats_new(const Plan *plan);
void stats_add(Stats *stats, const Game *game);
void stats_free(Stats *stats);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stats, stats_free)

// Whether it is a program of the user's, and no built-in or member of the field.
bool is_own_bot(const Plan *plan, int bot);

// Whether some bot has the game among its first faults or its slowest turns.
bool stats_name_game(const Stats *stats, int64_t number);

// What the seat was charged for a turn on which it forfeited, which is no ply; or 0.
int64_t forfeited_turn_ns(const Game *game, int seat);

// Wilson's 95% interval for the share of lost starts stolen. There must have been one.
Interval stats_steal_interval(const BotStats *bot);

#endif
