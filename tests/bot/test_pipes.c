// The bot as a live process: what a pipe may do to it, and which system calls it makes.
#include "support/testing.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#define SUBMITTED BUILD "/submit/nim/main"

typedef struct {
    pid_t pid;
    int in, out, err;
} Bot;

static Bot spawn(const char *command, int stdin_flags) {
    int in[2], out[2], err[2];
    assert_int_equal(pipe2(in, O_CLOEXEC) | pipe2(out, O_CLOEXEC) | pipe2(err, O_CLOEXEC), 0);
    fcntl(in[0], F_SETFL, stdin_flags);
    scratch("");
    pid_t pid = fork();
    if (pid == 0) {
        dup2(in[0], STDIN_FILENO);
        dup2(out[1], STDOUT_FILENO);
        dup2(err[1], STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    close(in[0]);
    close(out[1]);
    close(err[1]);
    return (Bot){pid, in[1], out[0], err[0]};
}

static bool has_output(int fd, int wait_ms) {
    return poll(&(struct pollfd){fd, POLLIN, 0}, 1, wait_ms) == 1;
}

static void say(Bot bot, const char *text) {
    assert_int_equal(write(bot.in, text, strlen(text)), strlen(text));
}

static void exchange(Bot bot, const char *text, const char *expected) {
    char reply[64] = "";
    say(bot, text);
    assert_true(has_output(bot.out, 60000));
    assert_true(read(bot.out, reply, sizeof reply - 1) > 0);
    assert_string_equal(reply, expected);
}

// Stdin stays open: FINISH alone must end the bot.
static void finish(Bot bot) {
    int status;
    say(bot, "FINISH\n");
    assert_int_equal(waitpid(bot.pid, &status, 0), bot.pid);
    assert_int_equal(status, 0);
    close(bot.in);
    close(bot.out);
    close(bot.err);
}

static void speaks_only_when_asked(void **state) {
    Bot bot = spawn(*state, 0);
    say(bot, "2\n3 3\n");
    assert_false(has_output(bot.out, 50));
    exchange(bot, "READY SECOND\n", "OK\n");
    say(bot, "OPP\nREMOVE 1 1 999\nTURN 1000 9");
    assert_false(has_output(bot.out, 50));
    exchange(bot, "99\n", "REMOVE 2 1\n");
    assert_false(has_output(bot.err, 0));
    finish(bot);
}

static void survives_a_stderr_that_nobody_reads(void **state) {
    Bot bot = spawn(*state, 0);
    assert_true(fcntl(bot.err, F_SETPIPE_SZ, 4096) >= 4096);
    for (int line = 0; line < 10000; line++)
        say(bot, "WHAT\n");
    exchange(bot, "1\n5\nTURN 9 9\n", "REMOVE 1 5\n");
    finish(bot);
}

static void a_note_goes_out_at_once(void **state) {
    Bot bot = spawn(*state, 0);
    say(bot, "WHAT\n");
    assert_true(has_output(bot.err, 60000));
    finish(bot);
}

static void the_summary_follows_the_first_ten_notes(void **state) {
    const Run *result = run("yes WHAT | head -n 1000 | %s", (char *)*state);
    assert_status(result, 0);
    assert_contains(result->err, "line 10: skipped an unknown command\nnimbot: turns 0, ");
    assert_in_range(strlen(result->err), 1, 4096);
}

// The summary may then end the bot by SIGPIPE, but only after the game.
static void plays_on_with_a_stderr_whose_reader_left(void **state) {
    Bot bot = spawn(*state, 0);
    close(bot.err);
    exchange(bot, "2\n2 1\nREADY FIRST\n", "OK\n");
    exchange(bot, "TURN 9 9\n", "REMOVE 1 1\n");
    exchange(bot, "OPP\nREMOVE 2 1 9\nTURN 9 9\n", "REMOVE 1 1\n");
    close(bot.in);
    assert_int_equal(waitpid(bot.pid, NULL, 0), bot.pid);
    close(bot.out);
}

static void ignores_its_arguments(void **state) {
    assert_output(run("echo READY | %s NYPC --unknown '' -x", (char *)*state), "OK\n");
}

static void survives_a_closed_stderr(void **state) {
    const Run *result = run("printf 'WHAT\\n1\\n5\\nTURN\\n' | %s 2>&-", (char *)*state);
    assert_status(result, 0);
    assert_string_equal(result->out, "REMOVE 1 5\n");
}

static void reports_a_failed_read_or_write(void **state) {
    assert_error(run("echo READY | %s >/dev/full", (char *)*state), "cannot write the output");
    assert_error(run("%s < /", (char *)*state), "nimbot: cannot read the input");
}

static void waits_on_a_non_blocking_stdin_without_spinning(void **state) {
    Bot bot = spawn("exec strace -o $T/trace " SUBMITTED, O_NONBLOCK);
    exchange(bot, "1\n5\nREADY FIRST\n", "OK\n");
    usleep(100000);
    exchange(bot, "TURN 9 9\n", "REMOVE 1 5\n");
    finish(bot);
    assert_in_range(count_of(scratch_read("trace"), "read(0"), 3, 6);
}

// Where the kernel's clock source has no vDSO, reading the clock is a system call for anyone.
static bool clock_needs_no_system_call(void) {
    const char *source = run("cat /sys/devices/system/clocksource/*/current_clocksource")->out;
    return strstr(source, "tsc") || strstr(source, "kvm-clock") || strstr(source, "arch_sys");
}

static void a_turn_is_one_read_and_one_write(void **state) {
    Bot bot = spawn(clock_needs_no_system_call()
                        ? "exec strace -o $T/trace " SUBMITTED
                        : "exec strace -e 'trace=!clock_gettime' -o $T/trace " SUBMITTED,
                    0);
    exchange(bot, "2\n3 3\nREADY FIRST\n", "OK\n");
    exchange(bot, "TURN 1000 1000\n", "REMOVE 1 1\n");
    exchange(bot, "OPP\nREMOVE 2 1 999\nTURN 999 999\n", "REMOVE 1 1\n");
    finish(bot);
    const char *calls[] = {"write(1, \"OK", "read(0, \"TURN",    "write(1, \"REMOVE",
                           "read(0, \"OPP", "write(1, \"REMOVE", "read(0, \"FINISH"};
    const char *line = strstr(scratch_read("trace"), "write(");
    assert_non_null(line);
    for (size_t i = 0; i < COUNT(calls); i++, line = strchr(line, '\n') + 1)
        assert_memory_equal(line, calls[i], strlen(calls[i]));
}

#define ON_BOTH(test)                                                                              \
    cmocka_unit_test_prestate(test, "exec " BUILD "/nimbot"),                                      \
        cmocka_unit_test_prestate(test, "exec " SUBMITTED)

int main(void) {
    alarm(300); // turns a hang into a failure
    const struct CMUnitTest tests[] = {
        ON_BOTH(speaks_only_when_asked),
        ON_BOTH(survives_a_stderr_that_nobody_reads),
        ON_BOTH(a_note_goes_out_at_once),
        ON_BOTH(the_summary_follows_the_first_ten_notes),
        ON_BOTH(plays_on_with_a_stderr_whose_reader_left),
        ON_BOTH(ignores_its_arguments),
        ON_BOTH(survives_a_closed_stderr),
        ON_BOTH(reports_a_failed_read_or_write),
        cmocka_unit_test(waits_on_a_non_blocking_stdin_without_spinning),
        cmocka_unit_test(a_turn_is_one_read_and_one_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
