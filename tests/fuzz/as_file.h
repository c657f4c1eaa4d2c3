// For the readers that take a path.
#ifndef FUZZ_AS_FILE_H
#define FUZZ_AS_FILE_H

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// The path of a file that holds these bytes until the next call.
static inline const char *as_file(const void *bytes, size_t size) {
    static char path[32];
    static int fd = -1;
    if (fd < 0)
        snprintf(path, sizeof path, "/proc/self/fd/%d", fd = memfd_create("input", 0));
    if (ftruncate(fd, 0) != 0 || pwrite(fd, bytes, size, 0) != (ssize_t)size)
        abort();
    return path;
}

#endif
