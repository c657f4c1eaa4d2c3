// Reads and writes that outlast signals, short counts and non-blocking descriptors.
// They wait by blocking, never by spinning.
#ifndef COMMON_IO_H
#define COMMON_IO_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

// Waits for at least one byte. Returns the count, 0 at the end of input, or -1 with errno set.
ssize_t io_read(int fd, char *bytes, size_t room);

// Writes every byte, or returns false with errno set.
bool io_write(int fd, const char *bytes, size_t length);

// Whether a short line could be written now without waiting.
bool io_has_room(int fd);

#endif
