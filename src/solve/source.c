#include "solve/source.h"

#include "common/io.h"

#include <errno.h>
#include <stdio.h>

// Whether so many bytes are at hand, after reading more if need be. Only the start asks for more
// than one, so whatever is held when a read is due lies at the front of the buffer.
static bool source_has(Source *source, size_t wanted) {
    size_t held = (size_t)(source->end - source->next);
    while (held < wanted && source->fd >= 0) {
        fflush(stdout);
        ssize_t count =
            io_read(source->fd, (char *)source->buffer + held, sizeof source->buffer - held);
        if (count > 0) {
            held += (size_t)count;
        } else {
            source->error = count < 0 ? errno : 0;
            source->fd = -1;
        }
        source->next = source->buffer;
        source->end = source->buffer + held;
    }
    return held >= wanted;
}

static void source_start(Source *source, int fd, const unsigned char *bytes, size_t length) {
    source->next = bytes;
    source->end = bytes + length;
    source->fd = fd;
    source->error = 0;
    source->encoding =
        source_has(source, 2) ? encoding_detect(source->next[0], source->next[1]) : ENCODING_UTF8;
}

void source_from_fd(Source *source, int fd) {
    source_start(source, fd, source->buffer, 0);
}

void source_from_bytes(Source *source, const char *bytes, size_t length) {
    source_start(source, -1, (const unsigned char *)bytes, length);
}

static int source_decode_utf16(Source *source, int first) {
    if (!source_has(source, 1))
        return SOURCE_BROKEN_CHARACTER;
    return encoding_unit(source->encoding, first, *source->next++);
}

// A byte that starts no UTF-8 sequence stands for itself, as in Latin-1.
static int source_decode_utf8(Source *source, int first) {
    if (first < 0xC0)
        return first;
    int more = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
    int code = first & (0x3F >> more);
    for (; more > 0 && source_has(source, 1) && (*source->next & 0xC0) == 0x80; more--)
        code = code << 6 | (*source->next++ & 0x3F);
    return more == 0 && code >= 0x80 ? code : (int)SOURCE_BROKEN_CHARACTER;
}

int source_decode(Source *source) {
    if (!source_has(source, 1))
        return source->error != 0 ? SOURCE_FAILED : SOURCE_END;
    int first = *source->next++;
    return source->encoding == ENCODING_UTF8 ? source_decode_utf8(source, first)
                                             : source_decode_utf16(source, first);
}
