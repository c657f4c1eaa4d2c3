// Scores are a matter of chance, so a lead in them must pass a test. A blunder, a forfeit or a game
// that took half of the clock was seen for certain, so these faults decide among the bots that the
// test cannot separate.
#include "arena/report/verdict.h"

#include "common/clock.h"
#include "common/escape.h"

#include <inttypes.h>

// A sentence that lists more bots than this is hard to read, so the rest are only counted.
enum { MOST_NAMED = 3 };

typedef struct {
    int count;
    int bots[MAX_BOTS];
} Group;

static const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

// After a time-out, there is no need to say how near it came to one.
static bool risks_a_timeout(const BotStats *bot) {
    return bot->is_short_of_time && bot->forfeits[REASON_TIMEOUT].count == 0;
}

static bool has_faults(const BotStats *bot) {
    return bot->blunders > 0 || bot->forfeit_count > 0 || bot->is_short_of_time;
}

// "SUBJECT made 2 blunders and forfeited 1 game", for the caller to free.
static char *describe_faults(const Stats *stats, int index, const char *subject) {
    const BotStats *bot = &stats->bots[index];
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    if (bot->blunders > 0)
        g_ptr_array_add(faults, g_strdup_printf("made %" PRId64 " blunder%s", bot->blunders,
                                                plural(bot->blunders)));
    if (bot->forfeit_count > 0)
        g_ptr_array_add(faults, g_strdup_printf("forfeited %" PRId64 " game%s", bot->forfeit_count,
                                                plural(bot->forfeit_count)));
    if (risks_a_timeout(bot))
        g_ptr_array_add(faults, g_strdup_printf("used %" PRId64 " ms of its %" PRId64 " ms clock",
                                                bot->most_clock_ns / NS_PER_MS,
                                                stats->plan->settings.time_ms));
    g_ptr_array_add(faults, NULL);
    g_autofree char *joined = g_strjoinv(" and ", (char **)faults->pdata);
    return g_strconcat(subject, " ", joined, NULL);
}

static const char *on_which_starts(const Plan *plan) {
    return plan->starts.count > 0 ? " on the starts given" : "";
}

static bool is_clearly_ahead(const Plan *plan, const Standings *standings, int bot) {
    for (int rank = 1; rank < plan->candidates; rank++)
        if (!standings->rows[rank].behind_leader)
            return false;
    return standings->rows[0].bot == bot;
}

static int count_own_bots(const Plan *plan) {
    int count = 0;
    for (int bot = 0; bot < plan->candidates; bot++)
        count += is_own_bot(plan, bot);
    return count;
}

// The other candidates are behind this one, or are built-ins.
static void advise_only_contender(Verdict *verdict, const Stats *stats, const Standings *standings,
                                  int bot) {
    const Plan *plan = stats->plan;
    GString *reason = verdict->reason;
    bool is_sound = !has_faults(&stats->bots[bot]);
    g_string_printf(verdict->advice, "Submit %s:", escaped(plan->names[bot]).text);
    if (is_clearly_ahead(plan, standings, bot))
        g_string_printf(reason, "it is clearly ahead%s", on_which_starts(plan));
    else if (count_own_bots(plan) > 1)
        g_string_printf(reason, "it is clearly the best of your own bots%s", on_which_starts(plan));
    else if (is_sound)
        g_string_printf(reason,
                        "it had no blunder or forfeit%s, and the other entrants are built in",
                        on_which_starts(plan));
    else
        g_string_assign(reason, "it is the only entrant that is not built in");
    if (!is_sound) {
        g_string_append(reason, ", but");
        g_ptr_array_add(verdict->faults, describe_faults(stats, bot, "it"));
    }
}

static void advise_sound_bots(Verdict *verdict, const Plan *plan, const Group *sound) {
    int named = MIN(sound->count, MOST_NAMED), others = sound->count - named;
    g_string_assign(verdict->advice, "Submit ");
    for (int i = 0; i < named; i++) {
        if (i > 0)
            g_string_append(verdict->advice, i == named - 1 ? " or " : ", ");
        g_string_append(verdict->advice, escaped(plan->names[sound->bots[i]]).text);
    }
    g_string_append_c(verdict->advice, ':');
    g_string_assign(verdict->reason, named == 1 ? "it" : "they");
    if (others > 0)
        g_string_append_printf(verdict->reason, " and %d other%s", others, plural(others));
    g_string_append_printf(verdict->reason, " had no blunder or forfeit%s", on_which_starts(plan));
}

// Returns the first bot that the advice names.
static int advise(Verdict *verdict, const Stats *stats, const Standings *standings) {
    const Plan *plan = stats->plan;
    Group sound = {0}, faulty = {0}; // of the contenders
    for (const Standing *row = standings->rows; row < standings->rows + plan->candidates; row++) {
        Group *group = has_faults(&stats->bots[row->bot]) ? &faulty : &sound;
        if (row->is_contender)
            group->bots[group->count++] = row->bot;
    }
    int choice = sound.count > 0 ? sound.bots[0] : faulty.bots[0];
    if (sound.count + faulty.count == 1) {
        advise_only_contender(verdict, stats, standings, choice);
        return choice;
    }
    if (sound.count > 0) {
        advise_sound_bots(verdict, plan, &sound);
        g_string_append(verdict->reason,
                        faulty.count > 0 ? ", while" : ", and cannot be told apart");
    } else {
        g_string_printf(verdict->advice,
                        "Fix %s first, and then submit it:", escaped(plan->names[choice]).text);
        g_string_printf(verdict->reason, "the best bots cannot be told apart%s, but",
                        on_which_starts(plan));
    }
    for (const int *bot = faulty.bots; bot < faulty.bots + faulty.count; bot++)
        g_ptr_array_add(verdict->faults,
                        describe_faults(stats, *bot, escaped(plan->names[*bot]).text));
    return choice;
}

// Appends a text, with a space between it and what is there already.
static void append_words(GString *text, const char *words) {
    if (text->len > 0 && *words != '\0')
        g_string_append_c(text, ' ');
    g_string_append(text, words);
}

static void warn_of_weaknesses(GString *warning, const Stats *stats, const Standings *standings,
                               int bot) {
    const Plan *plan = stats->plan;
    Escaped name = escaped(plan->names[bot]);
    if (risks_a_timeout(&stats->bots[bot]))
        g_string_printf(warning,
                        "On a slower judge %s may run out of time; nimbench latency tests that.",
                        name.text);
    const Standing *leader = standings->rows, *row = leader;
    while (row->bot != bot)
        row++;
    if (row->behind_leader) { // then the leader is a built-in
        append_words(warning, name.text);
        g_string_append_printf(warning, " could be stronger: it is behind the built-in %s.",
                               escaped(plan->names[leader->bot]).text);
    }
}

static void warn_of_unfinished_run(GString *warning, const Commands *commands) {
    append_words(warning, "The run is unfinished");
    if (commands->resume != NULL)
        g_string_append_printf(warning, ": repeat its command with %s.", commands->resume);
    else
        g_string_append(warning, ", and has no record to resume: run it again. "
                                 "Add --record FILE to keep its games.");
}

static void warn_of_too_few_starts(GString *warning, const Plan *plan) {
    append_words(warning, "The starts are too few: run it again with --games 100");
    g_string_append(warning, plan->starts.count == 0 ? "." : ", and without --heaps or --starts.");
}

// The first candidate that has played no game; -1 if all have.
static int find_idle_bot(const Stats *stats) {
    for (int bot = 0; bot < stats->plan->candidates; bot++)
        if (stats->bots[bot].games == 0)
            return bot;
    return -1;
}

Verdict verdict_of(const Stats *stats, const Standings *standings, const Commands *commands) {
    const Plan *plan = stats->plan;
    Verdict verdict = {.advice = g_string_new(""),
                       .reason = g_string_new(""),
                       .faults = g_ptr_array_new_with_free_func(g_free),
                       .warning = g_string_new(""),
                       .check = ""};
    int idle = find_idle_bot(stats);
    if (idle >= 0) {
        g_string_printf(verdict.reason, "There is no answer, since %s has not played",
                        escaped(plan->names[idle]).text);
    } else {
        int choice = advise(&verdict, stats, standings);
        verdict.is_safe = !has_faults(&stats->bots[choice]);
        warn_of_weaknesses(verdict.warning, stats, standings, choice);
        if (is_own_bot(plan, choice))
            verdict.check = commands->check[choice];
    }
    if (stats->games < plan->games)
        warn_of_unfinished_run(verdict.warning, commands);
    else if (standings->too_few_starts)
        warn_of_too_few_starts(verdict.warning, plan);
    verdict.is_safe &= verdict.warning->len == 0;
    return verdict;
}

void verdict_destroy(Verdict *verdict) {
    g_string_free(verdict->advice, TRUE);
    g_string_free(verdict->reason, TRUE);
    g_ptr_array_unref(verdict->faults);
    g_string_free(verdict->warning, TRUE);
}

// The command comes last and has no full stop, so that it can be copied.
char *verdict_line(const Verdict *verdict) {
    GString *line = g_string_new(verdict->advice->str);
    append_words(line, verdict->reason->str);
    int named = MIN((int)verdict->faults->len, MOST_NAMED);
    for (int i = 0; i < named; i++) {
        g_string_append(line, i == 0 ? " " : ", and ");
        g_string_append(line, verdict->faults->pdata[i]);
    }
    int others = (int)verdict->faults->len - named;
    if (others > 0)
        g_string_append_printf(line, ", and %d other%s had faults too", others, plural(others));
    g_string_append_c(line, '.');
    append_words(line, verdict->warning->str);
    if (*verdict->check != '\0')
        g_string_append_printf(line, " Before you upload, run: %s", verdict->check);
    return g_string_free(line, FALSE);
}
