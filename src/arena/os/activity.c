#include "arena/os/activity.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum { ARGUMENTS = 6, MOST_POLLED = 64 };

// A thread that is blocked in a system call.
typedef struct {
    pid_t id;
    const char *folder; // in /proc
    long call;
    uint64_t arguments[ARGUMENTS];
    struct stat input; // of the pipe to the bot's stdin
} Thread;

// For the caller to free; NULL if it cannot be read.
static char *read_entry(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

static bool is_input(const Thread *thread, int fd) {
    g_autofree char *path = g_strdup_printf("%s/fd/%d", thread->folder, fd);
    struct stat file;
    return stat(path, &file) == 0 && file.st_dev == thread->input.st_dev &&
           file.st_ino == thread->input.st_ino;
}

static bool copy_memory(const Thread *thread, uint64_t address, void *copy, size_t size) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address is another process's
    struct iovec from = {(void *)(uintptr_t)address, size}, to = {copy, size};
    return process_vm_readv(thread->id, &to, 1, &from, 1, 0) == (ssize_t)size;
}

static bool polls_input(const Thread *thread) {
    struct pollfd fds[MOST_POLLED];
    size_t count = MIN(thread->arguments[1], MOST_POLLED);
    if (!copy_memory(thread, thread->arguments[0], fds, count * sizeof *fds))
        return false;
    for (size_t i = 0; i < count; i++)
        if ((fds[i].events & POLLIN) != 0 && is_input(thread, fds[i].fd))
            return true;
    return false;
}

static bool selects_input(const Thread *thread) {
    fd_set fds;
    FD_ZERO(&fds);
    int count = (int)MIN(thread->arguments[0], MOST_POLLED);
    if (!copy_memory(thread, thread->arguments[1], &fds, MOST_POLLED / CHAR_BIT))
        return false;
    for (int fd = 0; fd < count; fd++)
        if (FD_ISSET(fd, &fds) && is_input(thread, fd))
            return true;
    return false;
}

static bool epolls_input(const Thread *thread) {
    g_autofree char *name = g_strdup_printf("fdinfo/%d", (int)thread->arguments[0]);
    g_autofree char *watched = read_entry(thread->folder, name);
    g_autofree char *input = g_strdup_printf(" ino:%jx ", (uintmax_t)thread->input.st_ino);
    return watched != NULL && strstr(watched, input) != NULL;
}

static void add_wait(Activity *activity, bool is_for_input, bool is_timed) {
    activity->awaits_input |= is_for_input;
    activity->has_timer |= is_timed;
}

// A time limit is a pointer that may be NULL, or a number of ms that may be negative. The newer
// architectures have only the newer calls.
static void add_call(Activity *activity, const Thread *thread) {
    const uint64_t *arguments = thread->arguments;
    switch (thread->call) {
    case SYS_read:
    case SYS_readv:
    case SYS_splice:
        add_wait(activity, is_input(thread, (int)arguments[0]), false);
        break;
#ifdef SYS_poll
    case SYS_poll:
        add_wait(activity, polls_input(thread), (int)arguments[2] >= 0);
        break;
#endif
    case SYS_ppoll:
        add_wait(activity, polls_input(thread), arguments[2] != 0);
        break;
#ifdef SYS_select
    case SYS_select:
#endif
    case SYS_pselect6:
        add_wait(activity, selects_input(thread), arguments[4] != 0);
        break;
#ifdef SYS_epoll_wait
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait:
        add_wait(activity, epolls_input(thread), (int)arguments[3] >= 0);
        break;
    case SYS_futex:
        add_wait(activity, false, arguments[3] != 0);
        break;
    case SYS_wait4:
    case SYS_waitid:
    case SYS_rt_sigsuspend: // as dash and timeout wait for a child
        break;
    default:
        activity->is_working = true;
    }
}

// The letter that ps shows; X, as for the dead, if the thread is gone.
static char state_of(const char *folder) {
    g_autofree char *status = read_entry(folder, "stat");
    const char *after_name = status != NULL ? g_strrstr(status, ") ") : NULL;
    if (after_name == NULL)
        return 'X';
    return after_name[strlen(") ")];
}

// The entry `syscall` holds the call's number and then its arguments, or else "running".
static void add_thread(Activity *activity, Thread *thread) {
    char state = state_of(thread->folder);
    if (state == 'Z' || state == 'X')
        return;
    g_autofree char *call = read_entry(thread->folder, "syscall");
    if (state != 'S' || (call != NULL && !g_ascii_isdigit(*call))) {
        activity->is_working = true;
    } else if (call == NULL) {
        activity->is_hidden = true;
    } else {
        char *rest;
        thread->call = strtol(call, &rest, 10);
        for (int i = 0; i < ARGUMENTS; i++)
            thread->arguments[i] = strtoull(rest, &rest, 16);
        add_call(activity, thread);
    }
}

// Returns how many threads the process has.
static int add_process(Activity *activity, pid_t pid, const struct stat *input) {
    g_autofree char *path = g_strdup_printf("/proc/%d/task", pid);
    g_autoptr(GDir) threads = g_dir_open(path, 0, NULL);
    int count = 0;
    for (const char *name; threads != NULL && (name = g_dir_read_name(threads)) != NULL; count++) {
        g_autofree char *folder = g_build_filename(path, name, NULL);
        add_thread(activity, &(Thread){(pid_t)strtol(name, NULL, 10), folder, .input = *input});
    }
    return count;
}

Activity activity_of(const Process *process) {
    Activity activity = {0};
    struct stat input = {0};
    if (process->in >= 0)
        fstat(process->in, &input);
    int threads = 0;
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; processes != NULL && (name = g_dir_read_name(processes)) != NULL;) {
        pid_t pid = (pid_t)strtol(name, NULL, 10);
        if (pid != 0 && getpgid(pid) == process->pid)
            threads += add_process(&activity, pid, &input);
    }
    activity.is_hidden |= threads == 0;
    return activity;
}
