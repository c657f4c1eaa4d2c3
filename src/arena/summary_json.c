#include "arena/summary.h"

#include "arena/record.h"

static json_t *describe_times(const Histogram *times) {
    if (times->count == 0)
        return json_null();
    return json_pack("{sI sI sI}", "p50", (json_int_t)histogram_percentile(times, 50), "p99",
                     (json_int_t)histogram_percentile(times, 99), "max", (json_int_t)times->max_ns);
}

static json_t *describe_interval(const BotTally *bot) {
    if (bot->lost_starts == 0)
        return json_null();
    Interval interval = tally_steal_interval(bot);
    return json_pack("[ff]", interval.low, interval.high);
}

static json_t *describe_bot(const char *name, const BotTally *bot) {
    json_t *counts = json_object(), *examples = json_object();
    for (int reason = REASON_TIMEOUT; reason < REASONS; reason++) {
        const Forfeits *lost = &bot->forfeits[reason];
        json_object_set_new(counts, REASON_NAMES[reason], json_integer(lost->count));
        if (lost->count > 0) {
            json_t *example = record_evidence(&lost->evidence);
            json_object_set_new(example, "game", json_integer(lost->first_game));
            json_object_set_new(examples, REASON_NAMES[reason], example);
        }
    }
    // clang-format off
    return json_pack("{so sI sI sI sI sI so sI so so so sI so}",
        "name", record_name(name),
        "wins", (json_int_t)bot->wins,
        "won_starts", (json_int_t)bot->won_starts,
        "converted", (json_int_t)bot->converted,
        "lost_starts", (json_int_t)bot->lost_starts,
        "stolen", (json_int_t)bot->stolen,
        "stolen_interval", describe_interval(bot),
        "blunders", (json_int_t)bot->blunders,
        "forfeits", counts,
        "first_forfeits", examples,
        "reply_ns", describe_times(&bot->replies),
        "most_clock_ns", (json_int_t)bot->most_clock_ns,
        "startup_ns", describe_times(&bot->startups));
    // clang-format on
}

bool summary_print_json(const Match *match) {
    // clang-format off
    json_t *json = json_pack("{sI sI sb sI sI sI si s[oo]}",
        "games", (json_int_t)match->tally.games,
        "games_planned", (json_int_t)match->games,
        "finished", match->tally.games == match->games,
        "seed", (json_int_t)match->terms.seed,
        "time_ms", (json_int_t)match->terms.time_ms,
        "lag_ms", (json_int_t)match->terms.lag_ms,
        "jobs", match->jobs,
        "bots", describe_bot(match->names[0], &match->tally.bots[0]),
                describe_bot(match->names[1], &match->tally.bots[1]));
    // clang-format on
    if (json == NULL)
        return program_error("out of memory");
    json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(json);
    return true;
}
