#include "common/io.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

// After a failed call: whether to try again, having waited if the descriptor was not ready.
static bool io_should_retry(int fd, short event) {
    if (errno != EAGAIN)
        return errno == EINTR;
    struct pollfd ready = {fd, event, 0};
    return poll(&ready, 1, -1) >= 0 || errno == EINTR;
}

ssize_t io_read(int fd, char *bytes, size_t room) {
    for (;;) {
        ssize_t count = read(fd, bytes, room);
        if (count >= 0 || !io_should_retry(fd, POLLIN))
            return count;
    }
}

bool io_write(int fd, const char *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t count = write(fd, bytes + done, length - done);
        if (count >= 0)
            done += (size_t)count;
        else if (!io_should_retry(fd, POLLOUT))
            return false;
    }
    return true;
}

bool io_has_room(int fd) {
    struct pollfd ready = {fd, POLLOUT, 0};
    return poll(&ready, 1, 0) == 1 && ready.revents == POLLOUT;
}
