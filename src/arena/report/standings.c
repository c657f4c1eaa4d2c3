#include "arena/report/standings.h"

#include "common/rng.h"

#include <math.h>
#include <stdlib.h>

enum { RESAMPLES = 1000, MAX_PAIRINGS = MAX_BOTS * (MAX_BOTS - 1) / 2 };

// How often the first bot beat the second.
typedef double Wins[MAX_BOTS][MAX_BOTS];

// A list's starts come round again, and deterministic bots then repeat their games. Those are no
// new evidence. Random starts that happen to repeat are, since they were drawn independently.
typedef struct {
    const Plan *plan;
    int pairings;
    int bots[MAX_PAIRINGS][2];
    GPtrArray *starts;   // every StartResults
    int independent;     // how many of those repeat no earlier one
    GPtrArray *complete; // the independent ones whose games were all played
} Sample;

static double score_of(const Plan *plan, Wins wins, int bot) {
    double won = 0, played = 0;
    for (int other = 0; other < plan->bot_count; other++) {
        won += wins[bot][other];
        played += wins[bot][other] + wins[other][bot];
    }
    return played > 0 ? won / played : 0;
}

// One step for one bot of Newman's iteration ("Efficient computation of rankings from pairwise
// comparisons", 2023). Each pairing gets one more game, split, so a perfect score stays finite.
static double next_strength(const Plan *plan, Wins wins, const double *strengths, int bot) {
    double gain = 0, loss = 0;
    for (int other = 0; other < plan->bot_count; other++)
        if (other != bot && MIN(bot, other) < plan->candidates) { // the two are paired
            double both = strengths[bot] + strengths[other];
            gain += (wins[bot][other] + 0.5) * strengths[other] / both;
            loss += (wins[other][bot] + 0.5) / both;
        }
    return gain / loss;
}

// The strength that would score 50% against these. The mean would do for a zero too, but a bot that
// never wins has a wild rating, which would then widen everybody's interval.
static double even_strength(const double *strengths, int count) {
    double low = 1e-100, high = 1e100;
    while (high / low > 1 + 1e-9) {
        double middle = sqrt(low * high), score = 0;
        for (int bot = 0; bot < count; bot++)
            score += middle / (middle + strengths[bot]) / count;
        if (score < 0.5)
            low = middle;
        else
            high = middle;
    }
    return low;
}

// Bradley-Terry, on the scale where 400 points are odds of ten to one.
static void fit_elo(const Plan *plan, Wins wins, double elo[MAX_BOTS]) {
    enum { MOST_STEPS = 10000 };
    double strengths[MAX_BOTS];
    for (int bot = 0; bot < MAX_BOTS; bot++)
        strengths[bot] = 1;
    double change = 1;
    for (int step = 0; step < MOST_STEPS && change > 1e-9; step++) {
        change = 0;
        for (int bot = 0; bot < plan->bot_count; bot++) {
            double next = next_strength(plan, wins, strengths, bot);
            change = fmax(change, fabs(next / strengths[bot] - 1));
            strengths[bot] = next;
        }
    }
    double zero = even_strength(strengths, plan->bot_count);
    for (int bot = 0; bot < plan->bot_count; bot++) {
        long tenths = lround(10 * 400 * log10(strengths[bot] / zero));
        elo[bot] = (double)tenths / 10;
    }
}

// Draws whole starts, with replacement. The pool has one more, in which a coin decides each
// pairing: without it, a few starts or a perfect score would give an interval of no width.
//
// Where starts repeat, there is only a draw for each independent one, which sets the interval's
// width. But it is drawn from them all, and weighs for its repeats, which sets the centre.
static void resample(const Sample *sample, Rng *rng, Wins wins) {
    int all = (int)sample->starts->len, independent = sample->independent;
    double weight = (double)all / independent;
    for (int draw = 0; draw <= independent; draw++) {
        int index = rng_between(rng, 0, independent);
        if (index == independent) {
            for (int pairing = 0; pairing < sample->pairings; pairing++) {
                int side = rng_between(rng, 0, 1);
                const int *bots = sample->bots[pairing];
                wins[bots[side]][bots[!side]] += weight * (int)SEATS;
            }
            continue;
        }
        if (independent < all)
            index = rng_between(rng, 0, all - 1);
        const StartResults *start = sample->starts->pdata[index];
        for (int pairing = 0; pairing < sample->pairings; pairing++)
            for (int side = 0; side < 2; side++)
                wins[sample->bots[pairing][side]][sample->bots[pairing][!side]] +=
                    weight * start->wins[pairing][side];
    }
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Interval middle_95(double values[RESAMPLES], double estimate) {
    enum { TAIL = RESAMPLES * 25 / 1000 };
    qsort(values, RESAMPLES, sizeof *values, compare_doubles);
    return (Interval){fmin(values[TAIL], estimate), fmax(values[RESAMPLES - 1 - TAIL], estimate)};
}

// `rows` is by bot.
static void add_intervals(const Sample *sample, Standing *rows) {
    typedef struct {
        double scores[RESAMPLES], elos[RESAMPLES];
    } Draws;
    g_autofree Draws *draws = g_new(Draws, MAX_BOTS);
    Rng rng = {0};
    for (int i = 0; i < RESAMPLES; i++) {
        Wins wins = {0};
        double elo[MAX_BOTS];
        resample(sample, &rng, wins);
        fit_elo(sample->plan, wins, elo);
        for (int bot = 0; bot < sample->plan->bot_count; bot++) {
            draws[bot].scores[i] = score_of(sample->plan, wins, bot);
            draws[bot].elos[i] = elo[bot];
        }
    }
    for (int bot = 0; bot < sample->plan->bot_count; bot++) {
        rows[bot].score_interval = middle_95(draws[bot].scores, rows[bot].score);
        rows[bot].elo_interval = middle_95(draws[bot].elos, rows[bot].elo);
    }
}

static int wins_on(const Sample *sample, const StartResults *start, int bot) {
    int wins = 0;
    for (int pairing = 0; pairing < sample->pairings; pairing++)
        for (int side = 0; side < 2; side++)
            if (sample->bots[pairing][side] == bot)
                wins += start->wins[pairing][side];
    return wins;
}

// Any pair of candidates could have come out as leader and laggard, so the pairs share the 5%
// (Bonferroni).
static double significance(const Plan *plan) {
    int pairs = plan->candidates * (plan->candidates - 1) / 2;
    return 0.05 / pairs;
}

static bool is_behind(const Sample *sample, int bot, int leader) {
    GPtrArray *starts = sample->complete;
    int *leads = g_new(int, starts->len);
    for (guint i = 0; i < starts->len; i++)
        leads[i] =
            wins_on(sample, starts->pdata[i], leader) - wins_on(sample, starts->pdata[i], bot);
    double p = sign_test(leads, starts->len);
    g_free(leads);
    return p < significance(sample->plan);
}

static void collect_starts(Sample *sample, const Stats *stats) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (GTreeNode *node = g_tree_node_first(stats->starts); node; node = g_tree_node_next(node)) {
        StartResults *start = g_tree_node_value(node);
        g_ptr_array_add(sample->starts, start);
        bool is_new = stats->plan->starts.count == 0 || g_hash_table_add(seen, &start->hash);
        sample->independent += is_new;
        if (is_new && start->games == SEATS * sample->pairings)
            g_ptr_array_add(sample->complete, start);
    }
}

// The better score first; then the fewer forfeits, and the order on the command line.
static int compare_rows(const void *first, const void *second, void *context) {
    const Standing *a = first, *b = second;
    const BotStats *bots = ((const Stats *)context)->bots;
    if (a->score != b->score)
        return a->score < b->score ? 1 : -1;
    if (bots[a->bot].forfeit_count != bots[b->bot].forfeit_count)
        return bots[a->bot].forfeit_count > bots[b->bot].forfeit_count ? 1 : -1;
    return a->bot - b->bot;
}

// `rows` is in order of rank.
static void mark_contenders(const Sample *sample, Standing *rows) {
    const Plan *plan = sample->plan;
    bool has_own_bots = false;
    for (int bot = 0; bot < plan->candidates; bot++)
        has_own_bots |= is_own_bot(plan, bot);
    const Standing *best = NULL;
    for (Standing *row = rows; row < rows + plan->candidates; row++) {
        if (has_own_bots && !is_own_bot(plan, row->bot))
            continue;
        if (best == NULL)
            best = row;
        row->is_contender = !is_behind(sample, row->bot, best->bot);
    }
}

Standings standings_of(const Stats *stats) {
    const Plan *plan = stats->plan;
    g_autoptr(GPtrArray) starts = g_ptr_array_new();
    g_autoptr(GPtrArray) complete = g_ptr_array_new();
    Sample sample = {plan, plan_pairings(plan), .starts = starts, .complete = complete};
    collect_starts(&sample, stats);
    for (int pairing = 0; pairing < sample.pairings; pairing++)
        for (int seat = 0; seat < SEATS; seat++) // as in the first round
            sample.bots[pairing][seat] = plan_bot_in_seat(plan, pairing + 1, seat);
    Wins wins;
    for (int bot = 0; bot < MAX_BOTS; bot++)
        for (int other = 0; other < MAX_BOTS; other++)
            wins[bot][other] = (double)stats->bots[bot].wins_against[other];
    // The test's smallest p-value is the chance that a coin falls the same way for every start.
    Standings standings = {.too_few_starts = 2 * pow(0.5, complete->len) >= significance(plan)};
    Standing *rows = standings.rows;
    double elo[MAX_BOTS];
    fit_elo(plan, wins, elo);
    for (int bot = 0; bot < plan->bot_count; bot++)
        rows[bot] = (Standing){.bot = bot, .score = score_of(plan, wins, bot), .elo = elo[bot]};
    add_intervals(&sample, rows);

    size_t candidates = (size_t)plan->candidates, field = (size_t)plan->bot_count - candidates;
    qsort_r(rows, candidates, sizeof *rows, compare_rows, (void *)stats);
    qsort_r(rows + candidates, field, sizeof *rows, compare_rows, (void *)stats);
    for (size_t i = 1; i < candidates; i++)
        rows[i].behind_leader = is_behind(&sample, rows[i].bot, rows[0].bot);
    mark_contenders(&sample, rows);
    return standings;
}
