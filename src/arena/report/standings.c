#include "arena/report/standings.h"

#include "common/escape.h"
#include "common/rng.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { RESAMPLES = 1000, MAX_PAIRINGS = MAX_BOTS * (MAX_BOTS - 1) / 2 };

#define SIGNIFICANCE 0.05

// Who beat whom how often, as in StartResults.
typedef int64_t Wins[MAX_PAIRINGS][2];

typedef struct {
    const Plan *plan;
    int pairings;
    int bots[MAX_PAIRINGS][2];
    GPtrArray *starts; // the StartResults that are independent evidence
} Sample;

static double score_of(const Sample *sample, Wins wins, int bot) {
    int64_t won = 0, played = 0;
    for (int pairing = 0; pairing < sample->pairings; pairing++)
        for (int side = 0; side < 2; side++)
            if (sample->bots[pairing][side] == bot) {
                won += wins[pairing][side];
                played += wins[pairing][0] + wins[pairing][1];
            }
    return (double)won / (double)MAX(played, 1);
}

// One step for one bot of Newman's iteration ("Efficient computation of rankings from pairwise
// comparisons", 2023). Each pairing gets one more game, split, so a perfect score stays finite.
static double next_strength(const Sample *sample, Wins wins, const double *strengths, int bot) {
    double gain = 0, loss = 0;
    for (int pairing = 0; pairing < sample->pairings; pairing++)
        for (int side = 0; side < 2; side++)
            if (sample->bots[pairing][side] == bot) {
                double other = strengths[sample->bots[pairing][!side]];
                gain += ((double)wins[pairing][side] + 0.5) * other / (strengths[bot] + other);
                loss += ((double)wins[pairing][!side] + 0.5) / (strengths[bot] + other);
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
        *(score < 0.5 ? &low : &high) = middle;
    }
    return low;
}

// Bradley-Terry, on the scale where 400 points are odds of ten to one.
static void fit_elo(const Sample *sample, Wins wins, double elo[MAX_BOTS]) {
    enum { MOST_STEPS = 10000 };
    const Plan *plan = sample->plan;
    double strengths[MAX_BOTS];
    for (int bot = 0; bot < MAX_BOTS; bot++)
        strengths[bot] = 1;
    double change = 1;
    for (int step = 0; step < MOST_STEPS && change > 1e-9; step++) {
        change = 0;
        for (int bot = 0; bot < plan->bot_count; bot++) {
            double next = next_strength(sample, wins, strengths, bot);
            change = fmax(change, fabs(next / strengths[bot] - 1));
            strengths[bot] = next;
        }
    }
    double zero = even_strength(strengths, plan->bot_count);
    for (int bot = 0; bot < plan->bot_count; bot++)
        elo[bot] = round(4000 * log10(strengths[bot] / zero)) / 10 + 0.0; // a tenth, and never -0
}

// Draws whole starts, with replacement. The pool has one more, in which a coin decides each
// pairing: without it, a few starts or a perfect score would give an interval of no width.
static void resample(const Sample *sample, Rng *rng, Wins wins) {
    int count = (int)sample->starts->len;
    memset(wins, 0, (size_t)sample->pairings * sizeof *wins);
    for (int draw = 0; draw <= count; draw++) {
        int index = rng_between(rng, 0, count);
        const StartResults *start = index < count ? sample->starts->pdata[index] : NULL;
        for (int pairing = 0; pairing < sample->pairings; pairing++)
            if (start == NULL) {
                wins[pairing][rng_between(rng, 0, 1)] += SEATS;
            } else {
                wins[pairing][0] += start->wins[pairing][0];
                wins[pairing][1] += start->wins[pairing][1];
            }
    }
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Interval middle_95(double values[RESAMPLES], double estimate) {
    qsort(values, RESAMPLES, sizeof *values, compare_doubles);
    return (Interval){fmin(values[RESAMPLES / 40], estimate),
                      fmax(values[RESAMPLES - 1 - RESAMPLES / 40], estimate)};
}

// `rows` is by bot.
static void add_intervals(const Sample *sample, Standing *rows) {
    typedef struct {
        double scores[RESAMPLES], elos[RESAMPLES];
    } Draws;
    g_autofree Draws *draws = g_new(Draws, MAX_BOTS);
    Rng rng = {0};
    for (int i = 0; i < RESAMPLES; i++) {
        Wins wins;
        double elo[MAX_BOTS];
        resample(sample, &rng, wins);
        fit_elo(sample, wins, elo);
        for (int bot = 0; bot < sample->plan->bot_count; bot++) {
            draws[bot].scores[i] = score_of(sample, wins, bot);
            draws[bot].elos[i] = elo[bot];
        }
    }
    for (int bot = 0; bot < sample->plan->bot_count; bot++) {
        rows[bot].score_interval = middle_95(draws[bot].scores, rows[bot].score);
        rows[bot].elo_interval = middle_95(draws[bot].elos, rows[bot].elo);
    }
}

// A sign-flip test of the difference in wins on each complete start, by its normal approximation
// with a continuity correction. Any pair of candidates could have come out as leader and laggard,
// so the pairs share the significance level (Bonferroni).
static bool is_behind(const Sample *sample, int bot, int leader) {
    double sum = 0, squares = 0;
    for (guint i = 0; i < sample->starts->len; i++) {
        const StartResults *start = sample->starts->pdata[i];
        int lead = 0;
        for (int pairing = 0; pairing < sample->pairings; pairing++)
            for (int side = 0; side < 2; side++) {
                int winner = sample->bots[pairing][side];
                lead += start->wins[pairing][side] * ((winner == leader) - (winner == bot));
            }
        if (start->games == SEATS * sample->pairings) {
            sum += lead;
            squares += lead * lead;
        }
    }
    int candidates = sample->plan->candidates, pairs = candidates * (candidates - 1) / 2;
    return sum > 1 && erfc((sum - 1) / sqrt(2 * squares)) < SIGNIFICANCE / pairs;
}

// A list's starts come round again, and deterministic bots then repeat their games. Those are no
// new evidence. Random starts that happen to repeat are, since they were drawn independently.
static GPtrArray *independent_starts(const Stats *stats) {
    GPtrArray *starts = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (GTreeNode *node = g_tree_node_first(stats->starts); node; node = g_tree_node_next(node)) {
        StartResults *start = g_tree_node_value(node);
        if (stats->plan->starts.count == 0 || g_hash_table_add(seen, &start->hash))
            g_ptr_array_add(starts, start);
    }
    return starts;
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

Standings standings_of(const Stats *stats) {
    const Plan *plan = stats->plan;
    Sample sample = {plan, plan_pairings(plan), .starts = independent_starts(stats)};
    Wins wins;
    for (int pairing = 0; pairing < sample.pairings; pairing++) {
        int *bots = sample.bots[pairing];
        for (int seat = 0; seat < SEATS; seat++) // as in the first round
            bots[seat] = plan_bot_in_seat(plan, pairing + 1, seat);
        for (int side = 0; side < 2; side++)
            wins[pairing][side] = stats->bots[bots[side]].wins_against[bots[!side]];
    }
    Standings standings = {0};
    Standing *rows = standings.rows;
    double elo[MAX_BOTS];
    fit_elo(&sample, wins, elo);
    for (int bot = 0; bot < plan->bot_count; bot++)
        rows[bot] = (Standing){.bot = bot, .score = score_of(&sample, wins, bot), .elo = elo[bot]};
    add_intervals(&sample, rows);

    size_t candidates = (size_t)plan->candidates, field = (size_t)plan->bot_count - candidates;
    qsort_r(rows, candidates, sizeof *rows, compare_rows, (void *)stats);
    qsort_r(rows + candidates, field, sizeof *rows, compare_rows, (void *)stats);
    for (size_t i = 1; i < candidates; i++)
        rows[i].behind_leader = is_behind(&sample, rows[i].bot, rows[0].bot);
    g_ptr_array_unref(sample.starts);
    return standings;
}

// "a", "a and b", "a, b and c".
static void append_item(GString *list, const char *item, int index, int count) {
    g_string_append(list, index == 0 ? "" : index == count - 1 ? " and " : ", ");
    g_string_append(list, item);
}

char *standings_verdict(const Standings *standings, const Stats *stats) {
    const Plan *plan = stats->plan;
    for (int bot = 0; bot < plan->candidates; bot++)
        if (stats->bots[bot].games == 0)
            return g_strdup_printf("There is no answer, since %s has not played.",
                                   escaped(plan->names[bot]).text);
    int best[MAX_BOTS], count = 0, with_forfeits = 0;
    for (const Standing *row = standings->rows; row < standings->rows + plan->candidates; row++)
        if (!row->behind_leader) {
            best[count++] = row->bot;
            with_forfeits += stats->bots[row->bot].forfeit_count > 0;
        }
    GString *text = g_string_new(count == 1 ? "Submit " : "");
    for (int i = 0; i < count; i++)
        append_item(text, escaped(plan->names[best[i]]).text, i, count);
    if (count == 1)
        g_string_append(text, ": it is clearly ahead");
    else
        g_string_append(text, count < plan->candidates ? " are ahead, and cannot be told apart"
                                                       : " cannot be told apart");
    g_string_append(text, plan->starts.count > 0 ? " on the starts given" : "");
    g_string_append(text, with_forfeits > 0 ? ", but " : "");
    for (int i = 0, named = 0; i < count; i++) {
        int64_t forfeits = stats->bots[best[i]].forfeit_count;
        g_autofree char *item =
            g_strdup_printf("%s forfeited %" PRId64 " game%s",
                            count == 1 ? "it" : escaped(plan->names[best[i]]).text, forfeits,
                            forfeits == 1 ? "" : "s");
        if (forfeits > 0)
            append_item(text, item, named++, with_forfeits);
    }
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}
