#include "arena/os/process.h"

#include "arena/os/interrupt.h"
#include "common/clock.h"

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

int process_spawn(Process *process, char *const argv[]) {
    int in[2] = {-1, -1}, out[2] = {-1, -1}, err[2] = {-1, -1};
    pid_t pid = 0;
    int64_t spawned_ns = clock_now_ns();
    int error = pipe2(in, O_CLOEXEC) || pipe2(out, O_CLOEXEC) || pipe2(err, O_CLOEXEC)
                    ? errno
                    : spawn_in_own_group(&pid, argv, (int[]){in[0], out[1], err[1]});
    close_once(&in[0]);
    close_once(&out[1]);
    close_once(&err[1]);
    *process =
        (Process){.in = in[1], .out = out[0], .err = err[0], .pidfd = -1, .spawned_ns = spawned_ns};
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
    if (count > 0) {
        process->unread += (size_t)count;
        process->output_ns = clock_now_ns();
    } else if (count == 0) {
        close_once(&process->out);
    }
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

// Waits for one event and handles it. Returns false once there is no time left to wait.
static bool poll_once(Process *process, bool wants_output, int64_t deadline_ns) {
    int64_t wait_ns = deadline_ns - clock_now_ns();
    if (wait_ns <= 0 || interrupt_is_raised())
        return false;
    if (process->pidfd < 0 && wait_ns > EXIT_POLL_MS * NS_PER_MS)
        wait_ns = EXIT_POLL_MS * NS_PER_MS;
    Process *other = process->other;
    bool has_other = other != NULL && other->pid != 0;
    bool other_is_silent = has_other && other->output_ns == 0;
    enum { OUT, ERR, EXIT, OTHER_OUT, OTHER_ERR, INTERRUPT, WATCHED };
    struct pollfd fds[WATCHED] = {
        [OUT] = {wants_output ? process->out : -1, POLLIN, 0},
        [ERR] = {process->err, POLLIN, 0},
        [EXIT] = {process->pidfd, POLLIN, 0},
        [OTHER_OUT] = {other_is_silent ? other->out : -1, POLLIN, 0},
        [OTHER_ERR] = {other_is_silent ? other->err : -1, POLLIN, 0},
        [INTERRUPT] = {interrupt_fd(), POLLIN, 0},
    };
    ppoll(fds, WATCHED, &(struct timespec){wait_ns / NS_PER_S, wait_ns % NS_PER_S}, NULL);
    if (fds[OUT].revents != 0 && read_output(process))
        return true;
    if (other_is_silent && fds[OTHER_OUT].revents != 0)
        read_output(other);
    if (has_other && fds[OTHER_ERR].revents != 0)
        read_errors(other);
    if (fds[ERR].revents != 0)
        read_errors(process);
    if (fds[EXIT].revents != 0 || process->pidfd < 0)
        note_exit(process);
    return true;
}

ReadResult process_read_line(Process *process, int64_t deadline_ns) {
    for (;;) {
        const char *newline = memchr(process->output, '\n', process->unread);
        size_t length = newline != NULL ? (size_t)(newline - process->output) : process->unread;
        process->line_length = length - (length > 0 && process->output[length - 1] == '\r');
        if (process->line_length > JUDGE_LINE_BYTES)
            return READ_LONG_LINE;
        if (newline != NULL)
            return READ_LINE;
        if (process->exited || process->out < 0) {
            if (!read_output(process))
                return READ_END;
        } else if (!poll_once(process, true, deadline_ns)) {
            return interrupt_is_raised() ? READ_INTERRUPT : READ_TIMEOUT;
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
    while (!process->exited && poll_once(process, false, deadline_ns)) {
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
