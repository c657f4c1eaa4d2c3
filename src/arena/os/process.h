// A bot's process, in a group of its own, on three pipes. The group stops, continues and dies with
// the arena. No call waits past its deadline, and the memory held is bounded whatever the bot does.
// Deadlines are absolute, on clock_now_ns.
#ifndef ARENA_OS_PROCESS_H
#define ARENA_OS_PROCESS_H

#include "arena/os/log.h"
#include "common/judge.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

enum {
    PROCESS_STDERR_KEPT = 4096, // bytes of its beginning, and as many of its end
    PROCESS_STDERR_LOGGED = 1 << 18,
    PROCESS_GRACE_MS = 250, // for a bot that should be exiting to do so, before it is killed
};

typedef struct Process {
    pid_t pid;        // 0 if not running
    int in, out, err; // our ends; -1 once closed
    int pidfd;        // -1 where the kernel has none
    int lifeline[2];
    bool exited; // by itself; then one of the next two says how
    int exit_code, exit_signal;
    int64_t spawned_ns, output_ns; // when it was spawned, and when its last output was read
    long max_rss_kib;              // as wait4 gives it, once the process is stopped

    // The caller may set these after the spawn.
    struct Process *other; // read too while we wait for this one, so that it never blocks
    Log *log;
    const char *log_name;

    size_t unread;      // bytes in `output`
    size_t line_length; // after READ_LINE: of the first line in `output`, without LF or CRLF
    char output[JUDGE_LINE_BYTES + 2];
    size_t errors_written; // to stderr; if that is more than `errors` holds, its middle is missing
    char errors[2 * PROCESS_STDERR_KEPT];
} Process;

typedef enum {
    READ_LINE,
    READ_LONG_LINE,
    READ_TIMEOUT, // no whole line by the deadline
    READ_END,     // it exited or closed stdout, and all that it wrote holds no whole line
    READ_INTERRUPT,
} ReadResult;

// The deadline that lies so far from now.
int64_t deadline_in_ms(int64_t ms);

// Looks for argv[0] on PATH. With no environment, it gets ours. Returns 0, or an errno value.
int process_spawn(Process *process, char *const argv[], char *const environment[]);

// The same, in a working folder. With none, it gets ours.
int process_spawn_in(Process *process, const char *folder, char *const argv[],
                     char *const environment[]);

// Never waits. If the bot does not read, the bytes are lost and it runs out of time.
void process_send(Process *process, const char *bytes, size_t length);

// Waits until `output` starts with a whole line, which stays there until process_drop_line.
ReadResult process_read_line(Process *process, int64_t deadline_ns);
bool process_line_is(const Process *process, const char *text);
void process_drop_line(Process *process);

// Whether it has written anything not yet dropped. Never waits.
bool process_has_output(Process *process);

void process_close_input(Process *process);

// Whether it exits by the deadline.
bool process_wait(Process *process, int64_t deadline_ns);

// Reads what the process writes, so that it never blocks, until the deadline, an interrupt, or
// input on `fd`, which may be -1. The process need not be running.
void process_attend(Process *process, int fd, int64_t deadline_ns);

// Kills its whole group, and frees everything. The exit, `output` and `errors` can still be read.
void process_stop(Process *process);

#endif
