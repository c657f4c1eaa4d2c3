// The arena interrupted, paused and killed.
#include "support/arena.h"

#include "common/rng.h"

#include <sys/stat.h>
#include <sys/wait.h>

static void an_interrupt_ends_every_bot_and_sums_up(void **state) {
    const int signals[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT(signals); i++) {
        remove(scratch("pids"));
        pid_t arena =
            run_in_background(MATCH "\"" FAULTY "child-then-hang $T/pids\" @perfect" NO_HURRY
                                    "--heaps '5 5' --jobs 2 --keep-logs $T/hung");
        await_lines("pids", 4);
        kill(arena, signals[i]);
        const Run *result = await_exit(arena);
        assert_all_end("pids");
        assert_contains(scratch_read("hung/game-2.log"), "> READY SECOND");
        assert_status(result, 128 + signals[i]);
        assert_contains(result->out, "Stopped after 0 of 100 games");
        assert_contains(result->out, "won starts converted");
    }
}

// The bot removes the file once it has written more to stderr than a pipe holds.
static void a_paced_built_in_waits_without_blocking_the_bot_or_an_interrupt(void **state) {
    scratch_text("flooding", "");
    pid_t arena = run_in_background(MATCH "\"" FAULTY "noisy-after $T/flooding\" "
                                          "@perfect+190000ms --heaps '5 5' --games 1" NO_HURRY);
    assert_status(run("while [ -e $T/flooding ]; do sleep 0.01; done"), 0);
    kill(arena, SIGINT);
    assert_contains(await_exit(arena)->out, "Stopped after 0 of 1 game");
}

static void pause_for(pid_t arena, gulong microseconds) {
    int status;
    kill(arena, SIGSTOP);
    assert_int_equal(waitpid(arena, &status, WUNTRACED), arena);
    assert_true(WIFSTOPPED(status));
    g_usleep(microseconds);
    kill(arena, SIGCONT);
}

// The bot cannot reply before the arena has stopped, and dies meanwhile: a forfeit, if it counted.
static const Run *pause_during_a_turn(const char *command) {
    scratch_text("gate", "");
    pid_t arena = run_in_background("%s" NO_HURRY, command);
    await_lines("gate", 1);
    kill(arena, SIGSTOP);
    assert_int_equal(waitpid(arena, NULL, WUNTRACED), arena);
    assert_status(run("kill $(cat $T/gate) && rm $T/gate"), 0);
    kill(arena, SIGCONT);
    return await_exit(arena);
}

#define GATED "\"" FAULTY "gated $T/gate\""

static void a_paused_game_is_played_again(void **state) {
    assert_status(
        pause_during_a_turn(MATCH GATED
                            " @perfect --heaps 1 --games 1 --record $T/r --keep-logs $T/logs"),
        0);
    assert_string_equal(json_string_value(json_find(read_record("r"), "0.reason")), "last_stone");
    assert_contains(scratch_read("logs/game-1.log"), "so the game is played again");
}

static void a_paused_check_is_run_again(void **state) {
    scratch_text("sample", "> 1\n> 1\n> READY FIRST\n< OK\n> TURN 9 9\n< REMOVE 1 1\n");
    assert_status(pause_during_a_turn(ARENA "check " GATED " --transcript $T/sample"), 0);
}

// Waits until the process is stopped, or until it is not.
static void await_state(const char *pid, bool stopped) {
    assert_status(run("for try in $(seq 6000); do %s grep -q ') T ' /proc/%s/stat && exit; "
                      "sleep 0.01; done; false",
                      stopped ? "" : "!", pid),
                  0);
}

// The kernel discards SIGTSTP in an orphaned process group, as a test's may be. So the arena gets a
// group of its own, as from a shell.
static void ctrl_z_stops_the_bots_and_their_children_too(void **state) {
    remove(scratch("pids"));
    pid_t arena = run_in_background(
        "python3 -c 'import os, signal, sys; os.setpgid(0, 0); "
        "signal.signal(signal.SIGTSTP, signal.SIG_DFL); os.execv(sys.argv[1], sys.argv[1:])' " MATCH
        "\"" FAULTY "child-then-hang $T/pids\" @perfect --games 1" NO_HURRY);
    await_lines("pids", 2);
    g_auto(GStrv) pids = g_strsplit(scratch_read("pids"), "\n", -1);
    for (int round = 0; round < 2; round++) {
        int status;
        kill(arena, SIGTSTP);
        assert_int_equal(waitpid(arena, &status, WUNTRACED), arena);
        assert_int_equal(WSTOPSIG(status), SIGTSTP);
        await_state(pids[0], true);
        await_state(pids[1], true);
        kill(arena, SIGCONT);
        await_state(pids[0], false);
        await_state(pids[1], false);
    }
    kill(arena, SIGINT);
    assert_status(await_exit(arena), 128 + SIGINT);
}

// The match is too long to end first. What it has played must be the beginning of an unbroken one.
static void fifty_pauses_change_no_game(void **state) {
    const char *match = MATCH SUBMITTED " '" FAULTY "' --seed 6 --jobs 1" NO_HURRY;
    pid_t arena = run_in_background("%s --games 1000000 --record $T/paused", match);
    await_lines("paused", 1);
    Rng rng = {1};
    for (int i = 0; i < 50; i++) {
        g_usleep((gulong)rng_between(&rng, 0, 5000));
        pause_for(arena, (gulong)rng_between(&rng, 0, 5000));
    }
    kill(arena, SIGINT);
    assert_status(await_exit(arena), 128 + SIGINT);
    assert_status(
        run("%s --games %zu --record $T/unbroken", match, json_array_size(read_record("paused"))),
        0);
    assert_same_moves("paused", "unbroken");
}

static void bots_and_their_children_die_with_the_arena(void **state) {
    remove(scratch("pids"));
    pid_t arena =
        run_in_background(MATCH "\"" FAULTY "child-then-hang $T/pids | cat\" @perfect" NO_HURRY);
    await_lines("pids", 2);
    kill(arena, SIGKILL);
    await_exit(arena);
    assert_all_end("pids");
}

static void a_killed_arena_leaves_no_compiled_file(void **state) {
    assert_status(run("mkdir $T/tmp"), 0);
    pid_t arena =
        run_in_background("env TMPDIR=$T/tmp " MATCH
                          "tests/bots/faulty_bot.c @perfect --games 1000000 --record $T/killed");
    await_lines("killed", 1);
    kill(arena, SIGKILL);
    await_exit(arena);
    assert_output(run("ls -A $T/tmp"), "");
}

// As at a terminal, the signal goes to the compiler too.
static void an_interrupt_is_no_fault_of_the_compilers(void **state) {
    assert_status(run("mkdir $T/bin $T/unused"), 0);
    chmod(scratch_text("bin/gcc", "#!/bin/sh\nkill -INT $PPID $$\n"), 0755);
    const char *commands[] = {"match @perfect", "check"};
    for (size_t i = 0; i < COUNT(commands); i++) {
        const Run *result = run(
            "PATH=$T/bin:$PATH TMPDIR=$T/unused " ARENA "%s tests/bots/faulty_bot.c", commands[i]);
        assert_status(result, 128 + SIGINT);
        assert_string_equal(result->err, "nimarena: stopped before the first game\n");
    }
    assert_output(run("ls -A $T/unused"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_interrupt_ends_every_bot_and_sums_up),
        cmocka_unit_test(a_paced_built_in_waits_without_blocking_the_bot_or_an_interrupt),
        cmocka_unit_test(a_paused_game_is_played_again),
        cmocka_unit_test(a_paused_check_is_run_again),
        cmocka_unit_test(ctrl_z_stops_the_bots_and_their_children_too),
        cmocka_unit_test(fifty_pauses_change_no_game),
        cmocka_unit_test(bots_and_their_children_die_with_the_arena),
        cmocka_unit_test(a_killed_arena_leaves_no_compiled_file),
        cmocka_unit_test(an_interrupt_is_no_fault_of_the_compilers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
