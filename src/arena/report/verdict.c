// Scores are a matter of chance, so a lead in them must pass a test. A blunder or a forfeit is a
// certain fault, and decides among the bots that the test cannot separate.
#include "arena/report/verdict.h"

#include "common/escape.h"

#include <inttypes.h>

typedef struct {
    int count;
    int bots[MAX_BOTS];
} Group;

// What goes before an item of a list such as "a, b and c".
static const char *separator(int index, int count, const char *before_last) {
    if (index == 0)
        return "";
    return index == count - 1 ? before_last : ", ";
}

static void append_names(GString *text, const Plan *plan, const Group *group, const char *word) {
    for (int i = 0; i < group->count; i++) {
        g_string_append(text, separator(i, group->count, word));
        g_string_append(text, escaped(plan->names[group->bots[i]]).text);
    }
}

static void append_count(GString *text, const char *verb, int64_t count, const char *noun) {
    g_string_append_printf(text, " %s %" PRId64 " %s%s", verb, count, noun, count == 1 ? "" : "s");
}

// "a made 2 blunders and forfeited 1 game, and b made 1 blunder".
static void append_faults(GString *text, const Stats *stats, const Group *faulty) {
    for (int i = 0; i < faulty->count; i++) {
        const BotStats *bot = &stats->bots[faulty->bots[i]];
        g_string_append(text, separator(i, faulty->count, ", and "));
        g_string_append(text, escaped(stats->plan->names[faulty->bots[i]]).text);
        if (bot->blunders > 0)
            append_count(text, "made", bot->blunders, "blunder");
        if (bot->blunders > 0 && bot->forfeit_count > 0)
            g_string_append(text, " and");
        if (bot->forfeit_count > 0)
            append_count(text, "forfeited", bot->forfeit_count, "game");
    }
}

static const char *on_which_starts(const Plan *plan) {
    return plan->starts.count > 0 ? " on the starts given" : "";
}

static void say_ahead(GString *text, const Stats *stats, int leader) {
    g_string_append_printf(text, "Submit %s: it is clearly ahead%s",
                           escaped(stats->plan->names[leader]).text, on_which_starts(stats->plan));
    if (stats->bots[leader].forfeit_count > 0) {
        g_string_append(text, ", but it");
        append_count(text, "forfeited", stats->bots[leader].forfeit_count, "game");
    }
    g_string_append_c(text, '.');
}

static void say_faults_decide(GString *text, const Stats *stats, const Group *sound,
                              const Group *faulty) {
    g_string_append(text, "Submit ");
    append_names(text, stats->plan, sound, " or ");
    g_string_append_printf(text, ": %s no blunder or forfeit%s, while ",
                           sound->count == 1 ? "it had" : "they had", on_which_starts(stats->plan));
    append_faults(text, stats, faulty);
    g_string_append_c(text, '.');
}

// Either all of the best bots have faults, or none has.
static void say_level(GString *text, const Stats *stats, const Group *best, bool have_faults,
                      bool too_few_starts) {
    const Plan *plan = stats->plan;
    append_names(text, plan, best, " and ");
    g_string_append_printf(text, "%s cannot be told apart%s",
                           best->count < plan->candidates ? " are ahead, and" : "",
                           on_which_starts(plan));
    if (have_faults) {
        g_string_append(text, ", but ");
        append_faults(text, stats, best);
    }
    g_string_append_c(text, '.');
    if (!too_few_starts && !have_faults) {
        g_string_append(text, " Submit ");
        append_names(text, plan, best, " or ");
        g_string_append(text, ": they had no blunder or forfeit.");
    }
}

char *verdict_of(const Stats *stats, const Standings *standings) {
    const Plan *plan = stats->plan;
    for (int bot = 0; bot < plan->candidates; bot++)
        if (stats->bots[bot].games == 0)
            return g_strdup_printf("There is no answer, since %s has not played.",
                                   escaped(plan->names[bot]).text);
    Group best = {0}, sound = {0}, faulty = {0};
    for (int rank = 0; rank < plan->candidates; rank++) {
        if (standings->rows[rank].behind_leader)
            continue;
        int bot = standings->rows[rank].bot;
        best.bots[best.count++] = bot;
        if (stats->bots[bot].blunders > 0 || stats->bots[bot].forfeit_count > 0)
            faulty.bots[faulty.count++] = bot;
        else
            sound.bots[sound.count++] = bot;
    }
    GString *text = g_string_new("");
    if (best.count == 1)
        say_ahead(text, stats, best.bots[0]);
    else if (sound.count > 0 && faulty.count > 0)
        say_faults_decide(text, stats, &sound, &faulty);
    else
        say_level(text, stats, &best, faulty.count > 0, standings->too_few_starts);
    if (standings->too_few_starts)
        g_string_append_printf(text, " The starts are too few: run it again with --games 100%s.",
                               plan->starts.count > 0 ? ", and without --heaps or --starts" : "");
    return g_string_free(text, FALSE);
}
