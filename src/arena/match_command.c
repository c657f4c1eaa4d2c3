#include "arena/commands.h"

#include "arena/cpus.h"
#include "arena/interrupt.h"
#include "arena/journal.h"
#include "arena/options.h"
#include "arena/summary.h"
#include "common/clock.h"

#include <string.h>
#include <unistd.h>

enum { NOT_GIVEN = -1, DEFAULT_GAMES = 100, LONGEST_MS = 86400000 };

typedef struct {
    const char *heaps, *starts, *record;
    int64_t games, seed, jobs;
    bool resume, json;
} Request;

static bool read_request(int argc, char **argv, Request *request, Match *match) {
    *request = (Request){.games = NOT_GIVEN, .seed = NOT_GIVEN, .jobs = NOT_GIVEN};
    match->terms.time_ms = JUDGE_GAME_MS;
    const Option options[] = {
        {"games", .number = &request->games, .min = 1, .max = MATCH_MAX_GAMES},
        {"heaps", .text = &request->heaps},
        {"starts", .text = &request->starts},
        {"seed", .number = &request->seed, .max = INT64_MAX},
        {"jobs", .number = &request->jobs, .min = 1, .max = MATCH_MAX_JOBS},
        {"time", .number = &match->terms.time_ms, .min = 1, .max = LONGEST_MS},
        {"lag", .number = &match->terms.lag_ms, .max = LONGEST_MS},
        {"record", .text = &request->record},
        {"resume", .flag = &request->resume},
        {"json", .flag = &request->json},
        {0},
    };
    if (!options_parse(argc, argv, options, match->names, 2, "two bots"))
        return false;
    if (request->heaps != NULL && request->starts != NULL)
        return program_error("give --heaps or --starts, not both");
    if (request->resume && request->record == NULL)
        return program_error("--resume needs --record FILE");
    if (request->heaps != NULL)
        return starts_from_heaps(&match->starts, request->heaps);
    return starts_from_source(&match->starts, request->starts != NULL ? request->starts : "random");
}

static int choose_jobs(const Request *request) {
    int safe = cpus_safe_jobs();
    if (request->jobs > safe)
        program_say("warning: more than %d job%s here can cause false time losses", safe,
                    safe == 1 ? "" : "s");
    if (request->jobs != NOT_GIVEN)
        return (int)request->jobs;
    return safe < MATCH_MAX_JOBS ? safe : MATCH_MAX_JOBS;
}

static void settle_terms(const Request *request, Match *match) {
    bool human = match_has_human(match);
    if (request->games != NOT_GIVEN)
        match->games = request->games;
    else if (request->starts != NULL && match->starts.count > 0)
        match->games = SEATS * (int64_t)match->starts.count;
    else
        match->games = human ? SEATS : DEFAULT_GAMES;
    // A fresh seed has 32 bits: short to type, and exact in any reader of JSON.
    uint64_t fresh = rng_stream((uint64_t)clock_now_ns(), (uint64_t)getpid()).state >> 32;
    match->terms.seed = request->seed != NOT_GIVEN ? (uint64_t)request->seed : fresh;
    match->terms.console = request->json ? stderr : stdout;
    match->jobs = human ? 1 : choose_jobs(request);
}

static int play_and_report(const Request *request, Match *match, Journal *journal) {
    if (!request->json)
        summary_print_heading(match);
    bool sound = match_play(match, journal);
    if (!sound && match->tally.games == 0)
        return STATUS_ERROR;
    if (request->json)
        sound &= summary_print_json(match);
    else
        summary_print(match);
    return !sound ? STATUS_ERROR : match->tally.games < match->games ? STATUS_FAILED : STATUS_OK;
}

static int play_with_record(const Request *request, Match *match) {
    if (request->record == NULL)
        return play_and_report(request, match, NULL);
    Journal journal;
    bool opened = request->resume
                      ? journal_resume(&journal, request->record, match, request->seed != NOT_GIVEN)
                      : journal_create(&journal, request->record, match);
    int status = opened ? play_and_report(request, match, &journal) : STATUS_ERROR;
    return journal_close(&journal) ? status : STATUS_ERROR;
}

int match_command(int argc, char **argv) {
    Request request;
    Match match = {0};
    Entrant a = {0}, b = {0};
    int status = STATUS_ERROR;
    if (read_request(argc, argv, &request, &match) && interrupt_init() &&
        entrant_prepare(&a, match.names[0])) {
        bool same = strcmp(match.names[0], match.names[1]) == 0; // then it is compiled only once
        match.entrants[0] = &a;
        match.entrants[1] = same ? &a : &b;
        if (same || entrant_prepare(&b, match.names[1])) {
            settle_terms(&request, &match);
            status = play_with_record(&request, &match);
        }
    }
    entrant_destroy(&a);
    entrant_destroy(&b);
    starts_destroy(&match.starts);
    return status;
}
