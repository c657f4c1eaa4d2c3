#include "arena/run/schedule.h"

#include "arena/os/interrupt.h"
#include "arena/referee/referee.h"
#include "arena/run/progress.h"
#include "common/escape.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <unistd.h>

// A job keeps a game and both bots' output on its stack. That nearly fills the 128 KiB which musl
// gives a thread by default.
enum { JOB_STACK_BYTES = 2 << 20 };

// What the jobs share. The lock also guards the record and the handler.
typedef struct {
    const Schedule *schedule;
    pthread_mutex_t lock;
    int64_t claimed;
    bool failed;
    Progress progress;
} Jobs;

// The number of a game to play, or 0 if there is none.
static int64_t claim_game(Jobs *jobs) {
    const Schedule *schedule = jobs->schedule;
    while (!interrupt_is_raised() && jobs->claimed < schedule->plan->games) {
        jobs->claimed++;
        int64_t number = schedule->plan->only != 0 ? schedule->plan->only : jobs->claimed;
        if (schedule->record == NULL || !record_file_has_game(schedule->record, number))
            return number;
    }
    return 0;
}

static PlayResult play_with_log(const Schedule *schedule, Game *game,
                                const BotSpec *const seats[SEATS]) {
    g_autoptr(GString) text = g_string_new("");
    Log log = {.text = text};
    for (int seat = 0; seat < SEATS; seat++)
        log_note(&log, SEAT_NAMES[seat], seats[seat]->name);
    GameSettings settings = schedule->plan->settings;
    settings.log = &log;
    PlayResult result = referee_play(game, seats, &settings);
    if (result == PLAY_DONE) {
        const char *cause = game->forfeit.cause;
        g_autofree char *ending =
            g_strdup_printf("wins: %s%s%s", REASON_NAMES[game->reason], *cause ? ": " : "", cause);
        log_note(&log, SEAT_NAMES[game->winner], ending);
    } else {
        log_note(&log, "arena", "stopped before the game had a result");
    }
    g_autofree char *path =
        g_strdup_printf("%s/game-%" PRId64 ".log", schedule->log_folder, game->number);
    return log_save(&log, path) ? result : PLAY_ERROR;
}

static PlayResult play_game(const Schedule *schedule, int64_t number, Game *game) {
    const Plan *plan = schedule->plan;
    const BotSpec *seats[SEATS];
    for (int seat = 0; seat < SEATS; seat++)
        seats[seat] = plan->bots[plan_bot_in_seat(plan, number, seat)];
    plan_set_up(plan, number, game);
    if (plan_has_human(plan))
        fprintf(plan->settings.console, "\nGame %" PRId64 ": %s moves first.\n", number,
                escaped(seats[SEAT_FIRST]->name).text);
    PlayResult result = schedule->log_folder != NULL ? play_with_log(schedule, game, seats)
                                                     : referee_play(game, seats, &plan->settings);
    if (plan_has_human(plan) && result == PLAY_DONE)
        fprintf(plan->settings.console, "%s wins (%s).\n", escaped(seats[game->winner]->name).text,
                REASON_NAMES[game->reason]);
    return result;
}

static void stop(Jobs *jobs, bool failed) {
    jobs->failed |= failed;
    interrupt_raise();
}

// A game counts only if the record has it.
static void hand_over(Jobs *jobs, const Game *game) {
    const Schedule *schedule = jobs->schedule;
    if (jobs->failed ||
        (schedule->record != NULL && !record_file_append(schedule->record, schedule->plan, game))) {
        stop(jobs, true);
        return;
    }
    schedule->handler(schedule->context, game);
    progress_add_game(&jobs->progress);
    if (schedule->fail_fast && game->reason != REASON_LAST_STONE)
        stop(jobs, false);
}

static void *run_job(void *argument) {
    Jobs *jobs = argument;
    pthread_mutex_lock(&jobs->lock);
    for (int64_t number; (number = claim_game(jobs)) != 0;) {
        pthread_mutex_unlock(&jobs->lock);
        Game game;
        PlayResult result = play_game(jobs->schedule, number, &game);
        pthread_mutex_lock(&jobs->lock);
        if (result == PLAY_DONE)
            hand_over(jobs, &game);
        else
            stop(jobs, result == PLAY_ERROR);
    }
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

bool schedule_play(const Schedule *schedule) {
    if (schedule->log_folder != NULL && g_mkdir_with_parents(schedule->log_folder, 0777) != 0)
        return program_error("cannot make %s: %s", schedule->log_folder, strerror(errno));
    const Plan *plan = schedule->plan;
    bool shows_progress = isatty(STDERR_FILENO) && !plan_has_human(plan);
    int64_t recorded = schedule->record != NULL ? g_hash_table_size(schedule->record->played) : 0;
    Jobs jobs = {schedule, PTHREAD_MUTEX_INITIALIZER,
                 .progress = progress_start(shows_progress, recorded, plan->games)};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, JOB_STACK_BYTES);
    pthread_t threads[MAX_JOBS];
    int count = 0, error = 0;
    while (count < plan->jobs &&
           (error = pthread_create(&threads[count], &attributes, run_job, &jobs)) == 0)
        count++;
    pthread_attr_destroy(&attributes);
    if (error != 0) {
        program_say("cannot create a thread: %s", strerror(error));
        interrupt_raise();
    }
    while (count > 0)
        pthread_join(threads[--count], NULL);
    progress_erase(&jobs.progress);
    return error == 0 && !jobs.failed;
}
