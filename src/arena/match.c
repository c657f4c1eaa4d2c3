#include "arena/match.h"

#include "arena/interrupt.h"
#include "arena/journal.h"
#include "arena/progress.h"

#include <inttypes.h>
#include <pthread.h>
#include <string.h>

// What the jobs share. The lock also guards the match's tally and the journal.
typedef struct {
    Match *match;
    Journal *journal;
    pthread_mutex_t lock;
    int64_t last_claimed;
    bool failed;
    Progress progress;
} Schedule;

// The number of a game to play, or 0 if there is none.
static int64_t claim_game(Schedule *schedule) {
    while (!interrupt_is_raised() && schedule->last_claimed < schedule->match->games) {
        int64_t number = ++schedule->last_claimed;
        if (schedule->journal == NULL || !journal_has_game(schedule->journal, number))
            return number;
    }
    return 0;
}

bool match_has_human(const Match *match) {
    return match->entrants[0]->kind == ENTRANT_HUMAN || match->entrants[1]->kind == ENTRANT_HUMAN;
}

static Step play_game(const Match *match, int64_t number, Game *game) {
    const Entrant *seats[SEATS];
    for (int seat = 0; seat < SEATS; seat++)
        seats[seat] = match->entrants[game_bot_in_seat(number, seat)];
    game->number = number;
    game->start = starts_for_game(&match->starts, match->terms.seed, number);
    if (match_has_human(match))
        fprintf(match->terms.console, "\nGame %" PRId64 ": %s moves first.\n", number,
                seats[SEAT_FIRST]->name);
    Step step = referee_play(game, seats, &match->terms);
    if (match_has_human(match) && step == STEP_DONE)
        fprintf(match->terms.console, "%s wins (%s).\n", seats[game->winner]->name,
                REASON_NAMES[game->reason]);
    return step;
}

static void stop(Schedule *schedule, bool failed) {
    schedule->failed |= failed;
    interrupt_raise();
}

static void enter_result(Schedule *schedule, const Game *game) {
    if (schedule->failed)
        return; // after a failed write, another line would bury the torn one
    if (schedule->journal != NULL && !journal_append(schedule->journal, game))
        stop(schedule, true);
    tally_add(&schedule->match->tally, game);
    progress_show(&schedule->progress, schedule->match->tally.games, schedule->match->games);
}

static void *run_job(void *argument) {
    Schedule *schedule = argument;
    pthread_mutex_lock(&schedule->lock);
    for (int64_t number; (number = claim_game(schedule)) != 0;) {
        pthread_mutex_unlock(&schedule->lock);
        Game game;
        Step step = play_game(schedule->match, number, &game);
        pthread_mutex_lock(&schedule->lock);
        if (step == STEP_DONE)
            enter_result(schedule, &game);
        else
            stop(schedule, step == STEP_ERROR);
    }
    pthread_mutex_unlock(&schedule->lock);
    return NULL;
}

bool match_play(Match *match, Journal *journal) {
    Schedule schedule = {.match = match, .journal = journal, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!match_has_human(match))
        progress_start(&schedule.progress);
    pthread_t threads[MATCH_MAX_JOBS];
    int started = 0, error = 0;
    while (started < match->jobs &&
           (error = pthread_create(&threads[started], NULL, run_job, &schedule)) == 0)
        started++;
    if (error != 0) {
        program_say("cannot start a job: %s", strerror(error));
        interrupt_raise();
    }
    while (started > 0)
        pthread_join(threads[--started], NULL);
    progress_end(&schedule.progress);
    return error == 0 && !schedule.failed;
}
