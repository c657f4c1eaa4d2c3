#include "arena/process.h"

#include "arena/interrupt.h"
#include "common/clock.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 16, EXIT_POLL_MS = 2 };

static void close_once(int *fd) {
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static int spawn_in_own_group(pid_t *pid, char *const argv[], const int standard[3]) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int fd = 0; fd < 3; fd++)
        posix_spawn_file_actions_adddup2(&actions, standard[fd], fd);

    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    sigaddset(&ignored_here, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

    int error = posix_spawnp(pid, argv[0], &actions, &attributes, argv, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

int process_start(Process *process, char *const argv[]) {
    int in[2] = {-1, -1}, out[2] = {-1, -1}, err[2] = {-1, -1};
    pid_t pid = 0;
    int error = pipe2(in, O_CLOEXEC) || pipe2(out, O_CLOEXEC) || pipe2(err, O_CLOEXEC)
                    ? errno
                    : spawn_in_own_group(&pid, argv, (int[]){in[0], out[1], err[1]});
    close_once(&in[0]);
    close_once(&out[1]);
    close_once(&err[1]);
    *process = (Process){.in = in[1], .out = out[0], .err = err[0], .pidfd = -1};
    if (error != 0) {
        process_stop(process);
        return error;
    }
    process->pid = pid;
    // Shows the exit even while a child of the bot holds its stdout open.
    process->pidfd = (int)syscall(SYS_pidfd_open, pid, 0);
    fcntl(process->in, F_SETFL, O_NONBLOCK);
    fcntl(process->out, F_SETFL, O_NONBLOCK);
    fcntl(process->err, F_SETFL, O_NONBLOCK);
    return 0;
}

void process_send(Process *process, const char *bytes, size_t length) {
    if (process->in >= 0 && write(process->in, bytes, length) < 0 && errno == EPIPE)
        process_close_input(process);
}

void process_close_input(Process *process) {
    close_once(&process->in);
}

// Whether any bytes came.
static bool read_output(Process *process) {
    size_t room = sizeof process->output - process->unread;
    if (process->out < 0 || room == 0)
        return false;
    ssize_t count = read(process->out, process->output + process->unread, room);
    if (count > 0)
        process->unread += (size_t)count;
    else if (count == 0)
        close_once(&process->out);
    return count > 0;
}

// One read only, so that a flood cannot keep us from the deadline.
static void read_errors(Process *process) {
    char bytes[PIPE_BYTES];
    ssize_t count = read(process->err, bytes, sizeof bytes);
    if (count == 0)
        close_once(&process->err);
    if (count <= 0)
        return;
    size_t fresh = (size_t)count < sizeof process->tail ? (size_t)count : sizeof process->tail;
    size_t room = sizeof process->tail - fresh;
    size_t kept = process->tail_length < room ? process->tail_length : room;
    memmove(process->tail, process->tail + process->tail_length - kept, kept);
    memcpy(process->tail + kept, bytes + count - fresh, fresh);
    process->tail_length = kept + fresh;
}

// Leaves the zombie, so that its group's number cannot be reused before process_stop kills it.
static void note_exit(Process *process) {
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)process->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        info.si_pid == 0)
        return;
    process->exited = true;
    if (info.si_code == CLD_EXITED)
        process->exit_code = info.si_status;
    else
        process->exit_signal = info.si_status;
}

enum { OUT, ERR, EXIT, WATCHED };

static void take_in(Process *process, const struct pollfd fds[WATCHED]) {
    if (fds[OUT].revents != 0 && read_output(process))
        return;
    if (fds[ERR].revents != 0)
        read_errors(process);
    if (fds[EXIT].revents != 0 || process->pidfd < 0)
        note_exit(process);
}

// Waits for one event and takes it in. Returns false once there is no time left to wait.
static bool attend(Process *const *processes, int count, bool to_output, int64_t deadline_ns) {
    assert(count <= PROCESS_MOST_ATTENDED);
    int64_t wait_ns = deadline_ns - clock_now_ns();
    if (wait_ns <= 0 || interrupt_is_raised())
        return false;
    struct pollfd fds[PROCESS_MOST_ATTENDED * WATCHED + 1], *next = fds;
    for (int i = 0; i < count; i++, next += WATCHED) {
        next[OUT] = (struct pollfd){to_output ? processes[i]->out : -1, POLLIN, 0};
        next[ERR] = (struct pollfd){processes[i]->err, POLLIN, 0};
        next[EXIT] = (struct pollfd){processes[i]->pidfd, POLLIN, 0};
        if (processes[i]->pidfd < 0 && wait_ns > EXIT_POLL_MS * NS_PER_MS)
            wait_ns = EXIT_POLL_MS * NS_PER_MS;
    }
    *next++ = (struct pollfd){interrupt_fd(), POLLIN, 0};
    struct timespec wait = {wait_ns / NS_PER_S, wait_ns % NS_PER_S};
    ppoll(fds, (nfds_t)(next - fds), &wait, NULL);
    for (int i = 0; i < count; i++)
        take_in(processes[i], fds + i * WATCHED);
    return true;
}

void process_attend(Process *const *processes, int count, int64_t deadline_ns) {
    attend(processes, count, true, deadline_ns);
}

Heard process_listen(Process *process, int64_t deadline_ns) {
    for (;;) {
        const char *newline = memchr(process->output, '\n', process->unread);
        size_t length = newline != NULL ? (size_t)(newline - process->output) : process->unread;
        process->line_length = length - (length > 0 && process->output[length - 1] == '\r');
        if (process->line_length > JUDGE_LINE_BYTES)
            return HEARD_LONG_LINE;
        if (newline != NULL)
            return HEARD_LINE;
        if (process->exited || process->out < 0) {
            if (!read_output(process))
                return HEARD_END;
        } else if (!attend(&process, 1, true, deadline_ns)) {
            return interrupt_is_raised() ? HEARD_INTERRUPT : HEARD_NOTHING;
        }
    }
}

void process_drop_line(Process *process) {
    size_t used = process->line_length + (process->output[process->line_length] == '\r' ? 2 : 1);
    process->unread -= used;
    memmove(process->output, process->output + used, process->unread);
}

bool process_has_output(Process *process) {
    return process->unread > 0 || read_output(process);
}

bool process_wait(Process *process, int64_t deadline_ns) {
    while (!process->exited && attend(&process, 1, false, deadline_ns)) {
    }
    return process->exited;
}

void process_stop(Process *process) {
    if (process->pid != 0) {
        kill(-process->pid, SIGKILL);
        if (!process->exited)
            kill(process->pid, SIGKILL); // it may have left its group
        waitpid(process->pid, NULL, 0);
        process->pid = 0;
        if (process->err >= 0)
            read_errors(process);
    }
    close_once(&process->in);
    close_once(&process->out);
    close_once(&process->err);
    close_once(&process->pidfd);
}
