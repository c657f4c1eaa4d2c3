// The threads that play a run's games, and its progress bar.
#include "arena/os/interrupt.h"
#include "arena/run/progress.h"
#include "arena/run/schedule.h"
#include "common/clock.h"
#include "support/arena.h"

#include <pthread.h>

static void assert_line_ends(Progress progress, int64_t seconds, const char *ending) {
    g_autofree char *line = progress_line(&progress, progress.started_ns + seconds * NS_PER_S);
    assert_string_equal(strchr(line, ']'), ending);
}

static Progress after_games(int recorded, int played, int total) {
    Progress progress = progress_start(false, recorded, total);
    for (int game = 0; game < played; game++)
        progress_add_game(&progress);
    return progress;
}

static void a_run_of_two_seconds_shows_the_time_left(void **state) {
    assert_line_ends(after_games(0, 10, 100), 1, "] 10/100");
    assert_line_ends(after_games(0, 10, 100), 2, "] 10/100, about 18 s left");
    assert_line_ends(after_games(0, 10, 100), 60, "] 10/100, about 9 min left");
    assert_line_ends(after_games(0, 10, 100), 1000, "] 10/100, about 2.5 h left");
}

static void games_from_a_record_do_not_set_the_pace(void **state) {
    assert_line_ends(after_games(80, 10, 100), 30, "] 90/100, about 30 s left");
    assert_status(run(MATCH "@random @random --games 60 --record $T/r"), 0);
    assert_contains(
        run("script -qec '" MATCH "@random @random --games 99 --record $T/r --resume' /dev/null")
            ->out,
        "] 61/99");
}

static void the_pace_is_timed_anew_after_a_pause(void **state) {
    Progress progress = after_games(0, 48, 100);
    interrupt_note_pause();
    progress_add_game(&progress);
    assert_line_ends(progress, 2, "] 49/100");
    progress_add_game(&progress);
    assert_line_ends(progress, 2, "] 50/100, about 100 s left");
}

static void note_stack_size(void *size, const Game *game) {
    pthread_attr_t attributes;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstacksize(&attributes, size);
    pthread_attr_destroy(&attributes);
}

static void a_job_has_a_large_stack_where_the_default_is_as_small_as_musls(void **state) {
    pthread_attr_t small;
    pthread_attr_init(&small);
    assert_int_equal(pthread_attr_setstacksize(&small, 128 << 10), 0);
    assert_int_equal(pthread_setattr_default_np(&small), 0);
    pthread_attr_destroy(&small);

    g_auto(BotSpec) bot = {0};
    g_auto(Plan) plan = {.bot_count = 2,
                         .candidates = 2,
                         .bots = {&bot, &bot},
                         .games = 1,
                         .jobs = 1,
                         .settings.time_ms = JUDGE_GAME_MS};
    assert_true(interrupt_init() && bot_prepare(&bot, "@random") &&
                starts_from_source(&plan.starts, "random"));
    size_t size = 0;
    assert_true(schedule_play(&(Schedule){&plan, .handler = note_stack_size, .context = &size}));
    assert_true(size >= 1 << 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_of_two_seconds_shows_the_time_left),
        cmocka_unit_test(games_from_a_record_do_not_set_the_pace),
        cmocka_unit_test(the_pace_is_timed_anew_after_a_pause),
        cmocka_unit_test(a_job_has_a_large_stack_where_the_default_is_as_small_as_musls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
