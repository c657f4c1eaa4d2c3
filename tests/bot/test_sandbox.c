// The upload as the strictest judge would have it: alone in a folder, with an argument and no
// environment, and killed for any system call that sandbox.c does not allow.
#include "support/arena.h"

#define PLAIN_LINE "g++ -std=c++20 -O2"
// NYPC's Code Battle, whose protocol has the same form, builds so and starts "./main NYPC".
#define NYPC_LINE "g++ -std=gnu++20 -O2 -DONLINE_JUDGE -DNYPC -Wall -Wextra -march=native"

#define START "ulimit -c 0; cd $T/judge && exec env -i ./main NYPC"
#define GAME  "2\n2 1\nREADY FIRST\nTURN 1000 1000\nOPP\nREMOVE 2 1 998\nTURN 999 998\nFINISH\n"

static int build_the_sandbox(void **state) {
    return run("mkdir $T/judge && gcc -c tests/bot/sandbox.c -o $T/sandbox.o")->status;
}

static void compile_upload(const char *line) {
    assert_status(
        run("cp src/submit/main.cpp $T/judge && cd $T/judge && %s -Werror -c main.cpp -o ../main.o",
            line),
        0);
}

static void link_upload(const char *line, const char *more) {
    assert_status(run("cd $T && rm -f judge/* && %s main.o sandbox.o %s -o judge/main", line, more),
                  0);
}

static const Run *play(const char *input, const char *redirection) {
    scratch_text("input", input);
    return run("(" START ") < $T/input %s", redirection);
}

// Takes every way out of the program, since each may call another part of libc.
static void assert_plays(void) {
    const Run *result = play("WHAT\n" GAME, "");
    assert_output(result, "OK\nREMOVE 1 1\nREMOVE 1 1\n");
    assert_contains(result->err, "line 1: skipped an unknown command\nnimbot: turns 2, ");
    assert_error(play("11\n", ""), "the number of heaps");
    assert_error(play(GAME, "> /dev/full"), "cannot write the output");

    result = run(MATCH "'" START
                       "' @perfect --heaps '3 1 4' --only 1 --seed 1 --fail-fast --json" NO_HURRY);
    assert_status(result, 0);
    assert_int_equal(json_at(result->out, "bots.0.wins"), 1);
}

static void assert_plays_as_built_by(const char *line) {
    compile_upload(line);
    link_upload(line, "");
    assert_plays();
    link_upload(line, "-static");
    assert_plays();
}

static void it_plays_as_nypc_builds_it(void **state) {
    assert_plays_as_built_by(NYPC_LINE);
}

static void it_plays_as_the_manual_builds_it(void **state) {
    assert_plays_as_built_by(PLAIN_LINE);
}

// Adds the call to the upload that the test before this one compiled.
static void one_more_system_call_is_fatal(void **state) {
    const char *calls[] = {"signal(SIGPIPE, SIG_IGN)", "poll(0, 0, 0)"};
    for (size_t i = 0; i < COUNT(calls); i++) {
        g_autofree char *fault =
            g_strdup_printf("#include <poll.h>\n#include <signal.h>\n"
                            "__attribute__((destructor)) static void fault() { %s; }\n",
                            calls[i]);
        scratch_text("fault.cpp", fault);
        link_upload(PLAIN_LINE, "fault.cpp");
        assert_status(play(GAME, ""), 128 + SIGSYS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_plays_as_nypc_builds_it),
        cmocka_unit_test(it_plays_as_the_manual_builds_it),
        cmocka_unit_test(one_more_system_call_is_fatal),
    };
    return cmocka_run_group_tests(tests, build_the_sandbox, NULL);
}
