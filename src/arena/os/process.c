#include "arena/os/process.h"

#include "arena/os/interrupt.h"
#include "common/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 16, EXIT_POLL_MS = 2, OVERSLEPT_MS = 250 };

int64_t deadline_in_ms(int64_t ms) {
    return clock_now_ns() + ms * NS_PER_MS;
}

static void close_once(int *fd) {
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static int spawn_in_own_group(pid_t *pid, const char *folder, char *const argv[],
                              char *const environment[], const int standard[3]) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int fd = 0; fd < 3; fd++)
        posix_spawn_file_actions_adddup2(&actions, standard[fd], fd);
    if (folder != NULL)
        posix_spawn_file_actions_addchdir_np(&actions, folder);

    sigset_t none, ignored_here;
    sigemptyset(&none);
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    sigaddset(&ignored_here, SIGXFSZ);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);

    int error = posix_spawnp(pid, argv[0], &actions, &attributes, argv, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

// Only the arena holds this pipe. When one end closes, as both do even on kill -9, the kernel
// signals the owner of the other: here with SIGKILL, to the bot's whole group. PR_SET_PDEATHSIG
// would spare the bot's children, and needs a fork.
static void tie_lifeline(const Process *process) {
    for (int end = 0; end < 2; end++) {
        fcntl(process->lifeline[end], F_SETOWN, -process->pid);
        fcntl(process->lifeline[end], F_SETSIG, SIGKILL);
        fcntl(process->lifeline[end], F_SETFL, O_ASYNC);
    }
}

int process_spawn(Process *process, char *const argv[], char *const environment[]) {
    return process_spawn_in(process, NULL, argv, environment);
}

int process_spawn_in(Process *process, const char *folder, char *const argv[],
                     char *const environment[]) {
    *process = (Process){.pidfd = -1, .lifeline = {-1, -1}};
    int in[2] = {-1, -1}, out[2] = {-1, -1}, err[2] = {-1, -1};
    bool piped = pipe2(process->lifeline, O_CLOEXEC) == 0 && pipe2(in, O_CLOEXEC) == 0 &&
                 pipe2(out, O_CLOEXEC) == 0 && pipe2(err, O_CLOEXEC) == 0;
    int error = piped ? 0 : errno;
    pid_t pid = 0;
    process->spawned_ns = clock_now_ns();
    if (piped)
        error = spawn_in_own_group(&pid, folder, argv, environment != NULL ? environment : environ,
                                   (int[]){in[0], out[1], err[1]});
    close_once(&in[0]);
    close_once(&out[1]);
    close_once(&err[1]);
    process->in = in[1];
    process->out = out[0];
    process->err = err[0];
    if (error != 0) {
        process_stop(process);
        return error;
    }
    process->pid = pid;
    interrupt_add_group(pid);
    tie_lifeline(process);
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
    log_add(process->log, process->log_name, LOG_TO_BOT, bytes, length);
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

// Once `errors` is full, its second half slides along.
static void keep_errors(Process *process, const char *bytes, size_t count) {
    size_t held = MIN(process->errors_written, sizeof process->errors);
    size_t fitting = MIN(count, sizeof process->errors - held);
    memcpy(process->errors + held, bytes, fitting);
    size_t fresh = MIN(count - fitting, PROCESS_STDERR_KEPT);
    char *half = process->errors + PROCESS_STDERR_KEPT;
    memmove(half, half + fresh, PROCESS_STDERR_KEPT - fresh);
    memcpy(half + PROCESS_STDERR_KEPT - fresh, bytes + count - fresh, fresh);
    process->errors_written += count;
}

static void log_errors(const Process *process, const char *bytes, size_t count) {
    if (process->errors_written > PROCESS_STDERR_LOGGED)
        return;
    size_t room = PROCESS_STDERR_LOGGED - process->errors_written;
    log_add(process->log, process->log_name, LOG_STDERR, bytes, MIN(count, room));
    if (count > room)
        log_note(process->log, process->log_name, "the rest of its stderr is left out");
}

// One read only, so that a flood cannot keep us from the deadline.
static void read_errors(Process *process) {
    char bytes[PIPE_BYTES];
    ssize_t count = read(process->err, bytes, sizeof bytes);
    if (count == 0)
        close_once(&process->err);
    if (count <= 0)
        return;
    log_errors(process, bytes, (size_t)count);
    keep_errors(process, bytes, (size_t)count);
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

enum { OUT, ERR, STREAMS };

// Its stdout is left alone while a line waits there, so that output_ns stays that line's.
static void watch_streams(const Process *process, struct pollfd fds[STREAMS]) {
    bool running = process != NULL && process->pid != 0;
    bool wants_output = running && process->unread < sizeof process->output &&
                        memchr(process->output, '\n', process->unread) == NULL;
    fds[OUT] = (struct pollfd){wants_output ? process->out : -1, POLLIN, 0};
    fds[ERR] = (struct pollfd){running ? process->err : -1, POLLIN, 0};
}

static void read_streams(Process *process, const struct pollfd fds[STREAMS]) {
    if (process != NULL && fds[OUT].revents != 0)
        read_output(process);
    if (process != NULL && fds[ERR].revents != 0)
        read_errors(process);
}

// Waits for one event, and reads what either process wrote. Returns whether `fd` has input.
static bool await_event(Process *process, Process *other, int fd, int64_t wait_ns) {
    enum { OWN = 0, OTHER = STREAMS, AWAITED = 2 * STREAMS, INTERRUPT, WATCHED };
    struct pollfd fds[WATCHED] = {[AWAITED] = {fd, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}};
    watch_streams(process, fds + OWN);
    watch_streams(other, fds + OTHER);
    ppoll(fds, WATCHED, &(struct timespec){wait_ns / NS_PER_S, wait_ns % NS_PER_S}, NULL);
    read_streams(process, fds + OWN);
    read_streams(other, fds + OTHER);
    return fds[AWAITED].revents != 0;
}

// Returns false once there is no time left to wait.
static bool poll_once(Process *process, int64_t deadline_ns) {
    int64_t wait_ns = deadline_ns - clock_now_ns();
    if (wait_ns <= 0 || interrupt_is_raised())
        return false;
    if (process->pidfd < 0)
        wait_ns = MIN(wait_ns, EXIT_POLL_MS * NS_PER_MS);
    if (await_event(process, process->other, process->pidfd, wait_ns) || process->pidfd < 0)
        note_exit(process);
    if (clock_now_ns() > deadline_ns + OVERSLEPT_MS * NS_PER_MS)
        interrupt_note_pause();
    return true;
}

void process_attend(Process *process, int fd, int64_t deadline_ns) {
    for (int64_t wait_ns; (wait_ns = deadline_ns - clock_now_ns()) > 0;)
        if (interrupt_is_raised() || await_event(process, NULL, fd, wait_ns))
            return;
}

ReadResult process_read_line(Process *process, int64_t deadline_ns) {
    for (;;) {
        const char *newline = memchr(process->output, '\n', process->unread);
        size_t length = newline != NULL ? (size_t)(newline - process->output) : process->unread;
        bool ends_in_cr = length > 0 && process->output[length - 1] == '\r';
        process->line_length = ends_in_cr ? length - 1 : length;
        if (process->line_length > JUDGE_LINE_BYTES)
            return READ_LONG_LINE;
        if (newline != NULL)
            return READ_LINE;
        if (process->exited || process->out < 0) {
            if (!read_output(process))
                return READ_END;
        } else if (!poll_once(process, deadline_ns)) {
            return interrupt_is_raised() ? READ_INTERRUPT : READ_TIMEOUT;
        }
    }
}

bool process_line_is(const Process *process, const char *text) {
    return process->line_length == strlen(text) && memcmp(process->output, text, strlen(text)) == 0;
}

void process_drop_line(Process *process) {
    size_t used = process->line_length + (process->output[process->line_length] == '\r' ? 2 : 1);
    log_add(process->log, process->log_name, LOG_FROM_BOT, process->output, used);
    process->unread -= used;
    memmove(process->output, process->output + used, process->unread);
}

bool process_has_output(Process *process) {
    return process->unread > 0 || read_output(process);
}

bool process_wait(Process *process, int64_t deadline_ns) {
    while (!process->exited && poll_once(process, deadline_ns)) {
    }
    return process->exited;
}

void process_stop(Process *process) {
    if (process->pid != 0) {
        kill(-process->pid, SIGKILL);
        if (!process->exited)
            kill(process->pid, SIGKILL); // it may have left its group
        interrupt_remove_group(process->pid);
        struct rusage usage = {0};
        wait4(process->pid, NULL, 0, &usage);
        process->max_rss_kib = usage.ru_maxrss;
        process->pid = 0;
        log_add(process->log, process->log_name, LOG_FROM_BOT, process->output, process->unread);
        if (process->err >= 0)
            read_errors(process);
    }
    close_once(&process->in);
    close_once(&process->out);
    close_once(&process->err);
    close_once(&process->pidfd);
    close_once(&process->lifeline[0]);
    close_once(&process->lifeline[1]);
}
