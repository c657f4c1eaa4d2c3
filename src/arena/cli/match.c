#include "arena/cli/options.h"

#include "arena/os/cpus.h"
#include "arena/os/interrupt.h"
#include "arena/record/record_file.h"
#include "arena/report/summary.h"
#include "arena/run/schedule.h"

enum { NOT_GIVEN = -1, DEFAULT_GAMES = 100, LONGEST_MS = 86400000 };

typedef struct {
    const char *heaps, *starts, *record;
    int64_t games, seed, jobs;
    bool resume, json;
} Request;

static bool read_request(int argc, char **argv, Request *request, Plan *plan) {
    *request = (Request){.games = NOT_GIVEN, .seed = NOT_GIVEN, .jobs = NOT_GIVEN};
    plan->settings.time_ms = JUDGE_GAME_MS;
    const Option options[] = {
        {"games", .number = &request->games, .min = 1, .max = MAX_GAMES},
        {"heaps", .text = &request->heaps},
        {"starts", .text = &request->starts},
        {"seed", .number = &request->seed, .max = INT64_MAX},
        {"jobs", .number = &request->jobs, .min = 1, .max = MAX_JOBS},
        {"time", .number = &plan->settings.time_ms, .min = 1, .max = LONGEST_MS},
        {"lag", .number = &plan->settings.lag_ms, .max = LONGEST_MS},
        {"record", .text = &request->record},
        {"resume", .flag = &request->resume},
        {"json", .flag = &request->json},
        {0},
    };
    if (!options_parse(argc, argv, options, plan->names, 2, "two bots"))
        return false;
    if (request->heaps != NULL && request->starts != NULL)
        return program_error("give --heaps or --starts, not both");
    if (request->resume && request->record == NULL)
        return program_error("--resume needs --record FILE");
    if (request->heaps != NULL)
        return starts_from_heaps(&plan->starts, request->heaps);
    return starts_from_source(&plan->starts, request->starts != NULL ? request->starts : "random");
}

static int choose_jobs(const Request *request) {
    int safe = cpus_safe_jobs();
    if (request->jobs > safe)
        program_say("warning: more than %d job%s here can cause false time losses", safe,
                    safe == 1 ? "" : "s");
    if (request->jobs != NOT_GIVEN)
        return (int)request->jobs;
    return MIN(safe, MAX_JOBS);
}

static void fill_in_defaults(const Request *request, Plan *plan) {
    bool human = plan_has_human(plan);
    if (request->games != NOT_GIVEN)
        plan->games = request->games;
    else if (request->starts != NULL && plan->starts.count > 0)
        plan->games = SEATS * (int64_t)plan->starts.count;
    else
        plan->games = human ? SEATS : DEFAULT_GAMES;
    // A fresh seed has 32 bits: short to type, and exact in any reader of JSON.
    plan->settings.seed = request->seed != NOT_GIVEN ? (uint64_t)request->seed : g_random_int();
    plan->settings.console = request->json ? stderr : stdout;
    plan->jobs = human ? 1 : choose_jobs(request);
}

static void count_game(void *stats, const Game *game) {
    stats_add(stats, game);
}

static int play_and_report(const Request *request, const Plan *plan, RecordFile *record,
                           Stats *stats) {
    if (!request->json)
        summary_print_heading(plan);
    bool sound = schedule_play(plan, record, count_game, stats);
    if (!sound && stats->games == 0)
        return STATUS_ERROR;
    (request->json ? summary_print_json : summary_print)(plan, stats);
    return !sound ? STATUS_ERROR : stats->games < plan->games ? STATUS_FAILED : STATUS_OK;
}

static int play_with_record(const Request *request, Plan *plan) {
    g_autofree Stats *stats = g_new0(Stats, 1);
    if (request->record == NULL)
        return play_and_report(request, plan, NULL, stats);
    RecordFile record;
    bool opened = record_file_open(&record, request->record, request->resume) &&
                  record_file_resume(&record, plan, request->seed == NOT_GIVEN, count_game, stats);
    int status = opened ? play_and_report(request, plan, &record, stats) : STATUS_ERROR;
    return record_file_close(&record) ? status : STATUS_ERROR;
}

int match_command(int argc, char **argv) {
    Request request;
    Plan plan = {0};
    BotSpec a = {0}, b = {0};
    int status = STATUS_ERROR;
    if (read_request(argc, argv, &request, &plan) && interrupt_init() &&
        bot_prepare(&a, plan.names[0])) {
        bool same = strcmp(plan.names[0], plan.names[1]) == 0; // then it is compiled only once
        plan.bots[0] = &a;
        plan.bots[1] = same ? &a : &b;
        if (same || bot_prepare(&b, plan.names[1])) {
            fill_in_defaults(&request, &plan);
            status = play_with_record(&request, &plan);
        }
    }
    bot_destroy(&a);
    bot_destroy(&b);
    starts_destroy(&plan.starts);
    return status;
}
