#include "arena/run/schedule.h"

#include "arena/os/interrupt.h"
#include "common/clock.h"

#include <inttypes.h>
#include <pthread.h>
#include <unistd.h>

#define ERASE_TO_END "\033[K"

// What the jobs share. The lock also guards the record and the handler.
typedef struct {
    const Plan *plan;
    RecordFile *record;
    GameHandler *handler;
    void *context;
    pthread_mutex_t lock;
    int64_t last_claimed;
    bool failed;
    bool shows_progress;
    int64_t redraw_ns;
} Schedule;

// The cursor returns to the left, so that an error prints over the bar.
static void show_progress(Schedule *schedule) {
    static const char BAR[] = "##############################";
    enum { WIDTH = sizeof BAR - 1, REDRAW_MS = 100 };
    if (!schedule->shows_progress || clock_now_ns() < schedule->redraw_ns)
        return;
    schedule->redraw_ns = clock_now_ns() + REDRAW_MS * NS_PER_MS;
    int64_t done = schedule->last_claimed, total = schedule->plan->games;
    fprintf(stderr, "[%-*.*s] %" PRId64 "/%" PRId64 ERASE_TO_END "\r", WIDTH,
            (int)(WIDTH * done / total), BAR, done, total);
}

// The number of a game to play, or 0 if there is none.
static int64_t claim_game(Schedule *schedule) {
    while (!interrupt_is_raised() && schedule->last_claimed < schedule->plan->games) {
        int64_t number = ++schedule->last_claimed;
        if (schedule->record == NULL || !record_file_has_game(schedule->record, number))
            return number;
    }
    return 0;
}

bool plan_has_human(const Plan *plan) {
    return plan->bots[0]->kind == BOT_HUMAN || plan->bots[1]->kind == BOT_HUMAN;
}

static PlayResult play_game(const Plan *plan, int64_t number, Game *game) {
    const BotSpec *seats[SEATS];
    for (int seat = 0; seat < SEATS; seat++)
        seats[seat] = plan->bots[plan_bot_in_seat(number, seat)];
    game->number = game->stream = number;
    game->start = starts_for_game(&plan->starts, plan->settings.seed, number);
    if (plan_has_human(plan))
        fprintf(plan->settings.console, "\nGame %" PRId64 ": %s moves first.\n", number,
                seats[SEAT_FIRST]->name);
    PlayResult result = referee_play(game, seats, &plan->settings);
    if (plan_has_human(plan) && result == PLAY_DONE)
        fprintf(plan->settings.console, "%s wins (%s).\n", seats[game->winner]->name,
                REASON_NAMES[game->reason]);
    return result;
}

static void stop(Schedule *schedule, bool failed) {
    schedule->failed |= failed;
    interrupt_raise();
}

static void hand_over(Schedule *schedule, const Game *game) {
    if (schedule->failed)
        return; // after a failed write, another line would bury the torn one
    if (schedule->record != NULL && !record_file_append(schedule->record, schedule->plan, game))
        stop(schedule, true);
    schedule->handler(schedule->context, game);
    show_progress(schedule);
}

static void *run_job(void *argument) {
    Schedule *schedule = argument;
    pthread_mutex_lock(&schedule->lock);
    for (int64_t number; (number = claim_game(schedule)) != 0;) {
        pthread_mutex_unlock(&schedule->lock);
        Game game;
        PlayResult result = play_game(schedule->plan, number, &game);
        pthread_mutex_lock(&schedule->lock);
        if (result == PLAY_DONE)
            hand_over(schedule, &game);
        else
            stop(schedule, result == PLAY_ERROR);
    }
    pthread_mutex_unlock(&schedule->lock);
    return NULL;
}

bool schedule_play(const Plan *plan, RecordFile *record, GameHandler *handler, void *context) {
    Schedule schedule = {plan,
                         record,
                         handler,
                         context,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .shows_progress = isatty(STDERR_FILENO) && !plan_has_human(plan)};
    pthread_t threads[MAX_JOBS];
    int count = 0, error = 0;
    while (count < plan->jobs &&
           (error = pthread_create(&threads[count], NULL, run_job, &schedule)) == 0)
        count++;
    if (error != 0) {
        program_say("cannot create a thread: %s", strerror(error));
        interrupt_raise();
    }
    while (count > 0)
        pthread_join(threads[--count], NULL);
    if (schedule.shows_progress)
        fputs("\r" ERASE_TO_END, stderr);
    return error == 0 && !schedule.failed;
}
