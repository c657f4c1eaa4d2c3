// A bot's process, in a group of its own, on three pipes. No call waits past its deadline, and the
// memory held is fixed whatever the bot does. Deadlines are absolute, on clock_now_ns.
#ifndef ARENA_OS_PROCESS_H
#define ARENA_OS_PROCESS_H

#include "common/judge.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

enum {
    PROCESS_STDERR_KEPT = 400,
    PROCESS_GRACE_MS = 250, // for a bot that should be exiting to do so, before it is killed
};

typedef struct Process {
    pid_t pid;        // 0 if not running
    int in, out, err; // our ends; -1 once closed
    int pidfd;        // -1 where the kernel has none
    bool exited;      // by itself; then one of the next two says how
    int exit_code, exit_signal;
    struct Process *other;         // if set, its output is read too while we wait for this one
    int64_t spawned_ns, output_ns; // when it was spawned, and when its last output was read
    size_t unread;                 // bytes in `output`
    size_t line_length; // after READ_LINE: of the first line in `output`, without LF or CRLF
    size_t tail_length;
    char output[JUDGE_LINE_BYTES + 2];
    char tail[PROCESS_STDERR_KEPT]; // the end of its stderr
} Process;

typedef enum {
    READ_LINE,
    READ_LONG_LINE,
    READ_TIMEOUT, // no whole line by the deadline
    READ_END,     // it exited or closed stdout, and all that it wrote holds no whole line
    READ_INTERRUPT,
} ReadResult;

// Looks for argv[0] on PATH. Returns 0, or an errno value.
int process_spawn(Process *process, char *const argv[]);

// Never waits. If the bot does not read, the bytes are lost and it runs out of time.
void process_send(Process *process, const char *bytes, size_t length);

// Waits until `output` starts with a whole line, which stays there until process_drop_line.
ReadResult process_read_line(Process *process, int64_t deadline_ns);
void process_drop_line(Process *process);

// Whether it has written anything not yet dropped. Never waits.
bool process_has_output(Process *process);

void process_close_input(Process *process);

// Whether it exits by the deadline.
bool process_wait(Process *process, int64_t deadline_ns);

// Kills its whole group, and frees everything. The exit, `output` and `tail` can still be read.
void process_stop(Process *process);

#endif
