#include "common/text.h"

#include "common/io.h"

#include <fcntl.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int fd;
    iconv_t decoder; // NULL for UTF-8
    size_t held;     // bytes read but not yet passed on
    char bytes[BUFSIZ / 2];
} Text;

static ssize_t read_some(int fd, char *bytes, size_t room) {
    fflush(stdout);
    return io_read(fd, bytes, room);
}

static ssize_t hold_more(Text *text) {
    ssize_t count = read_some(text->fd, text->bytes + text->held, sizeof text->bytes - text->held);
    if (count > 0)
        text->held += (size_t)count;
    return count;
}

static ssize_t read_utf8(void *cookie, char *out, size_t room) {
    Text *text = cookie;
    if (text->held == 0)
        return read_some(text->fd, out, room);
    size_t count = text->held < room ? text->held : room;
    memcpy(out, text->bytes, count);
    text->held -= count;
    memmove(text->bytes, text->bytes + count, text->held);
    return (ssize_t)count;
}

static ssize_t read_decoded(void *cookie, char *out, size_t room) {
    Text *text = cookie;
    for (;;) {
        char *from = text->bytes, *to = out;
        size_t result = iconv(text->decoder, &from, &text->held, &to, &room);
        memmove(text->bytes, from, text->held);
        if (to > out)
            return to - out;
        if (result == (size_t)-1 && errno != EINVAL) // EINVAL: part of a character, so far
            return -1;
        ssize_t count = hold_more(text);
        if (count == 0 && text->held > 0) {
            errno = EILSEQ;
            return -1;
        }
        if (count <= 0)
            return count;
    }
}

static int close_text(void *cookie) {
    Text *text = cookie;
    if (text->decoder != NULL)
        iconv_close(text->decoder);
    close(text->fd);
    free(text);
    return 0;
}

// The encoding that a byte order mark names, or NULL for UTF-8, which needs none.
static const char *marked_encoding(const char *bytes, size_t length) {
    if (length >= 4 &&
        (memcmp(bytes, "\xFF\xFE\0\0", 4) == 0 || memcmp(bytes, "\0\0\xFE\xFF", 4) == 0))
        return "UTF-32";
    if (length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0))
        return "UTF-16";
    return NULL;
}

// Waits for the four bytes of the longest mark, or for a shorter line that someone has typed.
// Returns false with errno set.
static bool choose_decoder(Text *text) {
    ssize_t count;
    do
        count = hold_more(text);
    while (count > 0 && text->held < 4 && memchr(text->bytes, '\n', text->held) == NULL);
    const char *encoding = marked_encoding(text->bytes, text->held);
    if (count < 0 || encoding == NULL)
        return count >= 0;
    iconv_t decoder = iconv_open("UTF-8", encoding);
    if ((intptr_t)decoder == -1) {
        if (errno == EINVAL) // how iconv says that it lacks the conversion
            errno = ELIBACC;
        return false;
    }
    text->decoder = decoder;
    return true;
}

FILE *text_open(const char *path, bool *decoded) {
    Text *text = calloc(1, sizeof *text);
    if (text == NULL)
        return NULL;
    text->fd = path != NULL ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    bool readable = text->fd >= 0 && choose_decoder(text);
    bool decodes = text->decoder != NULL;
    if (decoded != NULL)
        *decoded = decodes;
    cookie_io_functions_t functions = {.read = decodes ? read_decoded : read_utf8,
                                       .close = close_text};
    FILE *file = readable ? fopencookie(text, "r", functions) : NULL;
    if (file == NULL) {
        int error = errno;
        close_text(text);
        errno = error;
    }
    return file;
}

const char *text_open_error(int error) {
    if (error == ELIBACC)
        return "it is UTF-16 or UTF-32, and this system lacks iconv's module for that (glibc's "
               "gconv modules); install them, or save the file as UTF-8";
    return strerror(error);
}
