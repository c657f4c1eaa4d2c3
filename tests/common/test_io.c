#include "common/io.h"
#include "support/testing.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

enum { LENGTH = 1 << 18 };
static char sent[LENGTH], received[LENGTH];

static void ignore(int number) {}

// Slowly, and deaf to the alarm, so that it is the other side that waits and is interrupted.
static void *copy_slowly(void *argument) {
    const int *fds = argument;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    char bytes[4096];
    for (ssize_t count; (count = read(fds[0], bytes, sizeof bytes)) > 0; usleep(300))
        if (write(fds[1], bytes, (size_t)count) != count)
            break;
    close(fds[1]);
    return NULL;
}

static void under_a_rain_of_signals(int flags) {
    int there[2], back[2];
    assert_int_equal(pipe(there) | pipe(back), 0);
    assert_true(fcntl(back[1], F_SETPIPE_SZ, LENGTH) >= LENGTH);
    fcntl(there[1], F_SETFL, flags);
    fcntl(back[0], F_SETFL, flags);
    for (int i = 0; i < LENGTH; i++)
        sent[i] = (char)(i % 251);

    sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 100}, {0, 100}}, NULL);
    pthread_t copier;
    int fds[] = {there[0], back[1]};
    pthread_create(&copier, NULL, copy_slowly, fds);
    assert_true(io_write(there[1], sent, LENGTH));
    close(there[1]);
    size_t length = 0;
    for (ssize_t count; (count = io_read(back[0], received + length, LENGTH - length)) != 0;) {
        assert_true(count > 0);
        length += (size_t)count;
    }
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    pthread_join(copier, NULL);
    assert_int_equal(length, LENGTH);
    assert_memory_equal(received, sent, LENGTH);
}

static void short_counts_and_eintr_lose_nothing(void **state) {
    under_a_rain_of_signals(0);
}

static void nor_do_non_blocking_pipes(void **state) {
    under_a_rain_of_signals(O_NONBLOCK);
}

static void real_errors_are_reported(void **state) {
    assert_int_equal(io_read(-1, received, 1), -1);
    assert_int_equal(errno, EBADF);
    errno = 0;
    assert_false(io_write(-1, sent, 1));
    assert_int_equal(errno, EBADF);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_counts_and_eintr_lose_nothing),
        cmocka_unit_test(nor_do_non_blocking_pipes),
        cmocka_unit_test(real_errors_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
