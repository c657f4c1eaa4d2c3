#include "arena/os/interrupt.h"

#include "common/program.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOST_GROUPS = 1024 }; // twice what the most jobs need

static int wake_fd = -1;
static atomic_bool raised;
static atomic_int caught_signal;
static atomic_llong pauses;
static sigset_t continue_signal;
static _Atomic pid_t groups[MOST_GROUPS]; // 0 marks a free place

void interrupt_raise(void) {
    raised = true;
    eventfd_write(wake_fd, 1);
}

static void on_signal(int number) {
    int saved = errno;
    caught_signal = number;
    interrupt_raise();
    errno = saved;
}

static void replace_group(pid_t old, pid_t new) {
    for (int i = 0; i < MOST_GROUPS; i++)
        if (atomic_compare_exchange_strong(&groups[i], &(pid_t){old}, new))
            return;
}

void interrupt_add_group(pid_t group) {
    replace_group(0, group);
}

void interrupt_remove_group(pid_t group) {
    replace_group(group, 0);
}

static void signal_groups(int number) {
    for (int i = 0; i < MOST_GROUPS; i++) {
        pid_t group = groups[i];
        if (group != 0)
            kill(-group, number);
    }
}

// The bots get SIGSTOP, which they cannot ignore. The arena stops in `raise`, by the very signal
// that it was sent, so that a shell reports it as usual.
static void on_stop(int number) {
    int saved = errno;
    struct sigaction handler;
    signal_groups(SIGSTOP);
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &handler);
    raise(number);
    sigaction(number, &handler, NULL);
    signal_groups(SIGCONT);
    errno = saved;
}

// Otherwise a pipe or the record could be given the number of a closed stdout.
static void occupy_standard_descriptors(void) {
    int fd;
    do
        fd = open("/dev/null", O_RDONLY);
    while (fd >= 0 && fd <= STDERR_FILENO);
    if (fd >= 0)
        close(fd);
}

// A game holds twelve descriptors, so the usual soft limit of 1,024 is too few for many jobs.
static void allow_descriptors(void) {
    enum { ENOUGH = 4096 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < ENOUGH) {
        limit.rlim_cur = limit.rlim_max < ENOUGH ? limit.rlim_max : ENOUGH;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

bool interrupt_init(void) {
    occupy_standard_descriptors();
    allow_descriptors();
    wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (wake_fd < 0)
        return program_error("cannot make an eventfd: %s", strerror(errno));

    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGQUIT, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) // nohup keeps its meaning
        sigaction(SIGHUP, &action, NULL);
    struct sigaction stop = {.sa_handler = on_stop, .sa_flags = SA_RESTART | SA_NODEFER};
    if (signal(SIGTSTP, SIG_IGN) != SIG_IGN)
        sigaction(SIGTSTP, &stop, NULL);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); // if ignored, exit statuses would be lost
    sigaddset(&continue_signal, SIGCONT);
    pthread_sigmask(SIG_BLOCK, &continue_signal, NULL);
    return true;
}

bool interrupt_is_raised(void) {
    return raised;
}

int interrupt_fd(void) {
    return wake_fd;
}

// SIGCONT stays blocked and is fetched here: a handler might run only after a verdict was given.
// The lock keeps a thread from reading the count between another's fetch and its increment.
int64_t interrupt_pauses(void) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    pauses += sigtimedwait(&continue_signal, NULL, &(struct timespec){0}) == SIGCONT;
    pthread_mutex_unlock(&lock);
    return pauses;
}

void interrupt_note_pause(void) {
    pauses++;
}

int interrupt_status(int status) {
    return caught_signal != 0 ? 128 + caught_signal : status;
}
