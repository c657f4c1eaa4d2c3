// Scores are a matter of chance, so a lead in them must pass a test. A blunder or a forfeit is a
// certain fault, and decides among the bots that the test cannot separate.
#include "arena/report/standings.h"

#include "common/escape.h"

#include <inttypes.h>

#define TOO_FEW " The starts are too few: run it again with --games 100"

typedef struct {
    int count;
    int bots[MAX_BOTS];
} Group;

static bool has_faults(const BotStats *bot) {
    return bot->blunders > 0 || bot->forfeit_count > 0;
}

// Appends the name at this index of a list such as "a, b and c".
static void append_name(GString *text, const Plan *plan, const Group *group, int index,
                        const char *before_last) {
    if (index > 0)
        g_string_append(text, index == group->count - 1 ? before_last : ", ");
    g_string_append(text, escaped(plan->names[group->bots[index]]).text);
}

static void append_count(GString *text, const char *verb, int64_t count, const char *noun) {
    g_string_append_printf(text, " %s %" PRId64 " %s%s", verb, count, noun, count == 1 ? "" : "s");
}

// " made 2 blunders and forfeited 1 game".
static void append_faults(GString *text, const BotStats *bot) {
    if (bot->blunders > 0)
        append_count(text, "made", bot->blunders, "blunder");
    if (bot->blunders > 0 && bot->forfeit_count > 0)
        g_string_append(text, " and");
    if (bot->forfeit_count > 0)
        append_count(text, "forfeited", bot->forfeit_count, "game");
}

static void advise(GString *advice, GString *reason, const Stats *stats,
                   const Standings *standings) {
    const Plan *plan = stats->plan;
    Group sound = {0}, faulty = {0}; // of the bots that are not behind
    for (int rank = 0; rank < plan->candidates; rank++) {
        const Standing *row = &standings->rows[rank];
        Group *group = has_faults(&stats->bots[row->bot]) ? &faulty : &sound;
        if (!row->behind_leader)
            group->bots[group->count++] = row->bot;
    }
    int leader = standings->rows[0].bot;
    Escaped name = escaped(plan->names[leader]);
    const char *where = plan->starts.count > 0 ? " on the starts given" : "";

    if (sound.count + faulty.count == 1) {
        g_string_printf(advice, "Submit %s:", name.text);
        g_string_printf(reason, " it is clearly ahead%s%s", where, sound.count ? "" : ", but it");
        append_faults(reason, &stats->bots[leader]);
        return;
    }
    if (sound.count == 0) {
        g_string_printf(advice, "Fix %s first, and then submit it:", name.text);
        g_string_printf(reason, " the best bots cannot be told apart%s, but ", where);
    } else {
        g_string_assign(advice, "Submit ");
        for (int i = 0; i < sound.count; i++)
            append_name(advice, plan, &sound, i, " or ");
        g_string_append_c(advice, ':');
        g_string_printf(reason, " %s had no blunder or forfeit%s, %s",
                        sound.count == 1 ? "it" : "they", where,
                        faulty.count > 0 ? "while " : "and cannot be told apart");
    }
    for (int i = 0; i < faulty.count; i++) {
        append_name(reason, plan, &faulty, i, ", and ");
        append_faults(reason, &stats->bots[faulty.bots[i]]);
    }
}

static const char *doubt_about(const Stats *stats, const Standings *standings) {
    if (stats->games < stats->plan->games)
        return " The run is unfinished: repeat its command with --record FILE --resume.";
    if (!standings->too_few_starts)
        return "";
    return stats->plan->starts.count == 0 ? TOO_FEW "."
                                          : TOO_FEW ", and without --heaps or --starts.";
}

char **verdict_parts(const Stats *stats, const Standings *standings) {
    const Plan *plan = stats->plan;
    g_autoptr(GString) advice = g_string_new("");
    g_autoptr(GString) reason = g_string_new("");
    int idle = 0;
    while (idle < plan->candidates && stats->bots[idle].games > 0)
        idle++;
    if (idle < plan->candidates)
        g_string_printf(reason, "There is no answer, since %s has not played",
                        escaped(plan->names[idle]).text);
    else
        advise(advice, reason, stats, standings);
    g_string_append_c(reason, '.');
    const char *parts[] = {advice->str, reason->str, doubt_about(stats, standings), NULL};
    return g_strdupv((char **)parts);
}
