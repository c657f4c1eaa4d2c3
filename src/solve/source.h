// The characters of a file of any size, in fixed memory. It may be UTF-8 or UTF-16.
#ifndef SOLVE_SOURCE_H
#define SOLVE_SOURCE_H

#include "common/encoding.h"

#include <stdbool.h>
#include <stddef.h>

enum { SOURCE_END = -1, SOURCE_FAILED = -2, SOURCE_BROKEN_CHARACTER = 0xFFFD };

typedef struct {
    const unsigned char *next, *end; // the bytes not yet taken
    Encoding encoding;
    int fd;    // -1 once there is no more to read
    int error; // an errno value, after SOURCE_FAILED
    unsigned char buffer[1 << 16];
} Source;

// Neither closes the descriptor nor copies the bytes.
void source_from_fd(Source *source, int fd);
void source_from_bytes(Source *source, const char *bytes, size_t length);

int source_decode(Source *source);

// The next code point, SOURCE_END or SOURCE_FAILED. Flushes stdout before it waits for input, so
// that whoever is typing sees the answers so far.
static inline int source_next(Source *source) {
    if (source->next < source->end && *source->next < 0x80 && source->encoding == ENCODING_UTF8)
        return *source->next++;
    return source_decode(source);
}

#endif
