// nimarena match and nimarena tournament, which differ only in who plays.
#include "arena/cli/options.h"

#include "arena/cli/offers.h"
#include "arena/os/cpus.h"
#include "arena/os/interrupt.h"
#include "arena/referee/wire.h"
#include "arena/report/replay.h"
#include "arena/report/summary.h"
#include "arena/run/schedule.h"

#include <inttypes.h>

enum { NOT_GIVEN = -1, DEFAULT_GAMES = 100 };

typedef struct {
    const char *heaps, *starts, *record, *logs;
    int64_t games, seed, jobs;
    bool resume, json, fail_fast;
    GPtrArray *against;
} Request;

// The index of the first bot with this name; bot_count if there is none.
static int find_bot(const Plan *plan, const char *name) {
    int bot = 0;
    while (bot < plan->bot_count && strcmp(plan->names[bot], name) != 0)
        bot++;
    return bot;
}

// A bot that is both a candidate and in the field plays once, as a candidate.
static bool add_bot(Plan *plan, const char *name, bool candidate) {
    if (plan->is_tournament && strcmp(name, "@human") == 0)
        return program_error("@human can play only a match");
    if (plan->is_tournament && find_bot(plan, name) < plan->bot_count)
        return !candidate || program_error("'%s' is named twice; copy it to enter it twice", name);
    if (plan->bot_count == MAX_BOTS)
        return program_error("a tournament takes at most %d bots, the field included", MAX_BOTS);
    plan->names[plan->bot_count++] = g_strdup(name);
    if (candidate)
        plan->candidates++;
    return true;
}

static bool add_bots(Plan *plan, char *const *names, int count, bool candidates) {
    bool added = true;
    for (int i = 0; added && i < count; i++)
        added = add_bot(plan, names[i], candidates);
    return added;
}

// A resumed run keeps its field, which may be the default of another release. But a record is only
// data, so no program is run on its word.
static bool add_field(Plan *plan, const Request *request) {
    static char *const USUAL[] = {"@perfect",  "@sloppy:0.05", "@random",
                                  "@take-one", "@endgame:20",  "@never-empties"};
    if (request->against->len > 0)
        return add_bots(plan, (char **)request->against->pdata, (int)request->against->len, false);
    g_auto(Plan) recorded = {0};
    bool added = !request->resume || record_file_peek(request->record, &recorded);
    for (int bot = recorded.candidates; added && bot < recorded.bot_count; bot++)
        if (recorded.names[bot][0] == '@')
            added = add_bot(plan, recorded.names[bot], false);
    if (added && recorded.bot_count == 0)
        added = add_bots(plan, USUAL, G_N_ELEMENTS(USUAL), false);
    return added;
}

static bool read_request(int argc, char **argv, Request *request, Plan *plan) {
    const Option options[] = {
        {"games", .number = &request->games, .min = 1, .max = MAX_GAMES},
        {"heaps", .text = &request->heaps},
        {"starts", .text = &request->starts},
        {"seed", .number = &request->seed, .max = INT64_MAX},
        {"jobs", .number = &request->jobs, .min = 1, .max = MAX_JOBS},
        {"time", .number = &plan->settings.time_ms, .min = 1, .max = LONGEST_MS},
        {"lag", .number = &plan->settings.lag_ms, .max = LONGEST_MS},
        {"ready-time", .number = &plan->settings.ready_ms, .min = 1, .max = LONGEST_MS},
        {"only", .number = &plan->only, .min = 1, .max = MAX_GAMES},
        {"record", .text = &request->record},
        {"resume", .flag = &request->resume},
        {"keep-logs", .text = &request->logs},
        {"fail-fast", .flag = &request->fail_fast},
        {"json", .flag = &request->json},
        {plan->is_tournament ? "against" : NULL, .list = request->against},
        {0},
    };
    char **bots = plan->is_tournament
                      ? options_parse(argc, argv, options, 2, INT_MAX, "two bots or more")
                      : options_parse(argc, argv, options, 2, 2, "two bots");
    if (bots == NULL || !add_bots(plan, bots, (int)g_strv_length(bots), true))
        return false;
    if (request->heaps != NULL && request->starts != NULL)
        return program_error("give --heaps or --starts, not both");
    if (request->resume && request->record == NULL)
        return program_error("--resume needs --record FILE");
    if (request->resume && plan->only != 0)
        return program_error("give --only or --resume, not both");
    if (plan->only != 0 && request->seed == NOT_GIVEN)
        return program_error("--only needs the --seed of the run that had the game");
    if (plan->is_tournament && !add_field(plan, request))
        return false;
    if (request->heaps != NULL)
        return starts_from_heaps(&plan->starts, request->heaps);
    return starts_from_source(&plan->starts, request->starts != NULL ? request->starts : "random");
}

// A bot that is named twice is compiled once.
static bool prepare_bots(Plan *plan, BotSpec specs[MAX_BOTS]) {
    for (int bot = 0; bot < plan->bot_count; bot++) {
        int first = find_bot(plan, plan->names[bot]);
        plan->bots[bot] = &specs[first];
        if (first == bot && !bot_prepare(&specs[bot], plan->names[bot]))
            return false;
    }
    return true;
}

static int choose_jobs(const Request *request) {
    int safe = cpus_safe_jobs();
    if (request->jobs > safe)
        program_say("warning: more than %d job%s here can cause false time losses", safe,
                    safe == 1 ? "" : "s");
    return request->jobs != NOT_GIVEN ? (int)request->jobs : MIN(safe, MAX_JOBS);
}

static bool fill_in_defaults(const Request *request, Plan *plan) {
    int64_t rounds = plan_has_human(plan) ? SEATS : DEFAULT_GAMES;
    if (request->games != NOT_GIVEN)
        rounds = request->games;
    else if (request->starts != NULL && plan->starts.count > 0)
        rounds = SEATS * (int64_t)plan->starts.count;
    int64_t games = rounds * plan_pairings(plan);
    if (games > MAX_GAMES)
        return program_error("that makes %" PRId64 " games, and the limit is %d", games, MAX_GAMES);
    if (request->games != NOT_GIVEN && plan->only > games)
        return program_error("--only %" PRId64 " is past the last game, %" PRId64, plan->only,
                             games);
    plan->games = plan->only != 0 ? 1 : games;
    // A fresh seed has 32 bits: short to type, and exact in any reader of JSON.
    plan->settings.seed = request->seed != NOT_GIVEN ? (uint64_t)request->seed : g_random_int();
    plan->settings.console = request->json ? stderr : stdout;
    plan->jobs = plan_has_human(plan) ? 1 : choose_jobs(request);
    return true;
}

// A command that plays a game again, once its number is added.
static char *command_to_play_again(const Request *request, const Plan *plan) {
    GString *command = command_new(plan->is_tournament ? "tournament" : "match");
    for (int bot = 0; bot < plan->candidates; bot++)
        command_add_operand(command, plan->names[bot]);
    for (guint i = 0; i < request->against->len; i++)
        command_add_option(command, "--against", request->against->pdata[i]);
    command_add_option(command, "--heaps", request->heaps);
    bool was_piped = request->starts && plan->starts.count > 0 && !file_lasts(request->starts);
    command_add_option(command, "--starts", was_piped ? "YOUR_STARTS_FILE" : request->starts);
    const GameSettings *settings = &plan->settings;
    if (settings->time_ms != JUDGE_GAME_MS)
        g_string_append_printf(command, " --time %" PRId64, settings->time_ms);
    if (settings->lag_ms != 0)
        g_string_append_printf(command, " --lag %" PRId64, settings->lag_ms);
    if (settings->ready_ms != 0)
        g_string_append_printf(command, " --ready-time %" PRId64, settings->ready_ms);
    g_string_append_printf(command, " --seed %" PRIu64 " --only", settings->seed);
    return g_string_free(command, FALSE);
}

static Commands offers_for(const Request *request, const Plan *plan) {
    if (request->record != NULL && file_lasts(request->record))
        return offers_with_record(plan, request->record);
    g_autofree char *play_again = command_to_play_again(request, plan);
    return offers_without_record(plan, play_again);
}

static void add_game(void *stats, const Game *game) {
    stats_add(stats, game);
}

static void print_results(const Request *request, const Plan *plan, const Stats *stats) {
    g_auto(Commands) commands = offers_for(request, plan);
    if (request->json) {
        summary_print_json(stats, &commands);
    } else if (plan->only != 0 && stats->games > 0) {
        Replay replay = {&stats->only_game, .time_ms = plan->settings.time_ms};
        for (int seat = 0; seat < SEATS; seat++)
            replay.names[seat] = plan->names[plan_bot_in_seat(plan, plan->only, seat)];
        putchar('\n');
        replay_print(&replay, true);
    } else {
        summary_print(stats, &commands);
    }
}

static int play_and_report(const Request *request, const Plan *plan, RecordFile *record,
                           Stats *stats) {
    FILE *console = plan->settings.console;
    char first[WIRE_ROOM];
    if (!request->json)
        summary_print_heading(plan);
    if (request->starts != NULL && plan->starts.count > 0)
        fprintf(console, "read %zu start%s; the first is %s\n", plan->starts.count,
                plan->starts.count == 1 ? "" : "s", wire_heaps(first, plan->starts.list));
    fflush(stdout);

    bool sound = schedule_play(
        &(Schedule){plan, record, request->logs, request->fail_fast, add_game, stats});
    if (sound || stats->games > 0)
        print_results(request, plan, stats);
    bool failed = stats->games < plan->games;
    for (int bot = 0; bot < plan->bot_count; bot++)
        failed |= request->fail_fast && stats->bots[bot].forfeit_count > 0;
    if (!sound)
        return STATUS_ERROR;
    return failed ? STATUS_FAILED : STATUS_OK;
}

static int play_with_record(const Request *request, Plan *plan) {
    g_autoptr(Stats) stats = stats_new(plan);
    if (request->record == NULL)
        return play_and_report(request, plan, NULL, stats);
    int take = (request->seed == NOT_GIVEN ? TAKE_SEED : 0) |
               (request->games == NOT_GIVEN ? TAKE_GAMES : 0);
    RecordFile record;
    bool opened = record_file_open(&record, request->record, request->resume) &&
                  record_file_resume(&record, plan, take, add_game, stats);
    int status = opened ? play_and_report(request, plan, &record, stats) : STATUS_ERROR;
    return record_file_close(&record) ? status : STATUS_ERROR;
}

int play_command(int argc, char **argv) {
    bool is_tournament = strcmp(argv[0], "tournament") == 0;
    g_autoptr(GPtrArray) against = g_ptr_array_new();
    Request request = {
        .games = NOT_GIVEN, .seed = NOT_GIVEN, .jobs = NOT_GIVEN, .against = against};
    g_auto(Plan) plan = {.is_tournament = is_tournament, .settings.time_ms = JUDGE_GAME_MS};
    BotSpec specs[MAX_BOTS] = {0};
    int status = STATUS_ERROR;
    if (read_request(argc, argv, &request, &plan) && interrupt_init() &&
        prepare_bots(&plan, specs) && fill_in_defaults(&request, &plan))
        status = play_with_record(&request, &plan);
    for (int bot = 0; bot < plan.bot_count; bot++)
        bot_destroy(&specs[bot]);
    return status;
}
