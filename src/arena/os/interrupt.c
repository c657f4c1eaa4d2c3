#include "arena/os/interrupt.h"

#include "common/program.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

static int wake_fd = -1;
static atomic_bool raised;
static atomic_int caught_signal;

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

// Otherwise a pipe or the record could be given the number of a closed stdout.
static void occupy_standard_descriptors(void) {
    int fd;
    do
        fd = open("/dev/null", O_RDONLY);
    while (fd >= 0 && fd <= STDERR_FILENO);
    if (fd >= 0)
        close(fd);
}

bool interrupt_init(void) {
    occupy_standard_descriptors();
    wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (wake_fd < 0)
        return program_error("cannot make an eventfd: %s", strerror(errno));

    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGQUIT, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) // nohup keeps its meaning
        sigaction(SIGHUP, &action, NULL);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); // if ignored, exit statuses would be lost
    return true;
}

bool interrupt_is_raised(void) {
    return raised;
}

int interrupt_fd(void) {
    return wake_fd;
}

int interrupt_status(int status) {
    return caught_signal != 0 ? 128 + caught_signal : status;
}
