// Reads and writes that outlast signals, short counts and non-blocking descriptors.
#ifndef COMMON_IO_H
#define COMMON_IO_H

#include <errno.h>
#include <stdbool.h>
#include <unistd.h>

#ifdef _WIN32
#include <fcntl.h>

// Keeps Windows from writing each newline as CRLF.
static inline void io_prepare(void) {
    _setmode(STDOUT_FILENO, _O_BINARY);
}

// Windows cannot poll a pipe, but its reads and writes wait by themselves.
static inline void io_wait(int, bool) {}
#else
#include <poll.h>

static inline void io_prepare(void) {}

// Waits until the descriptor is ready. Some judges forbid poll, so call this only after a
// descriptor has proved to be non-blocking.
static inline void io_wait(int fd, bool to_write) {
    struct pollfd wanted = {fd, (short)(to_write ? POLLOUT : POLLIN), 0};
    poll(&wanted, 1, -1);
}
#endif

// After a failed call: whether to try again, having waited if the descriptor was not ready.
static inline bool io_should_retry(int fd, bool to_write) {
    if (errno != EAGAIN)
        return errno == EINTR;
    io_wait(fd, to_write);
    return true;
}

// Waits for at least one byte. Returns the count, 0 at the end of input, or -1 with errno set.
static inline ssize_t io_read(int fd, char *bytes, size_t room) {
    for (;;) {
        ssize_t count = read(fd, bytes, room);
        if (count >= 0 || !io_should_retry(fd, false))
            return count;
    }
}

// Writes every byte, or returns false with errno set.
static inline bool io_write(int fd, const char *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t count = write(fd, bytes + done, length - done);
        if (count >= 0)
            done += (size_t)count;
        else if (!io_should_retry(fd, true))
            return false;
    }
    return true;
}

#endif
