#include "common/text.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    int fd;
    iconv_t decoder; // NULL unless the file is UTF-16
    size_t held;     // bytes read but not yet passed on
    char bytes[BUFSIZ / 2];
} Text;

// The poll is for a stdin that was left non-blocking.
static ssize_t read_some(int fd, char *bytes, size_t room) {
    fflush(stdout);
    ssize_t count;
    while ((count = read(fd, bytes, room)) < 0 && (errno == EAGAIN || errno == EINTR))
        poll(&(struct pollfd){fd, POLLIN, 0}, 1, -1);
    return count;
}

static ssize_t hold_more(Text *text) {
    ssize_t count = read_some(text->fd, text->bytes + text->held, sizeof text->bytes - text->held);
    if (count > 0)
        text->held += (size_t)count;
    return count;
}

static ssize_t read_plain(void *cookie, char *out, size_t room) {
    Text *text = cookie;
    if (text->held == 0)
        return read_some(text->fd, out, room);
    size_t count = text->held < room ? text->held : room;
    memcpy(out, text->bytes, count);
    text->held -= count;
    memmove(text->bytes, text->bytes + count, text->held);
    return (ssize_t)count;
}

static ssize_t read_utf16(void *cookie, char *out, size_t room) {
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

// UTF-16 begins with its byte order mark, or with a plain character, half of which is zero.
static const char *utf16_name(const char *two) {
    if (memcmp(two, "\xFF\xFE", 2) == 0 || (two[0] != 0 && two[1] == 0))
        return "UTF-16LE";
    if (memcmp(two, "\xFE\xFF", 2) == 0 || (two[0] == 0 && two[1] != 0))
        return "UTF-16BE";
    return NULL;
}

// Reads the first two bytes, and opens a decoder if they need one. Returns false with errno set.
static bool choose_decoder(Text *text) {
    while (text->held < 2) {
        ssize_t count = hold_more(text);
        if (count <= 0)
            return count == 0; // too short to be UTF-16
    }
    const char *encoding = utf16_name(text->bytes);
    if (encoding == NULL)
        return true;
    iconv_t decoder = iconv_open("UTF-8", encoding);
    if ((intptr_t)decoder == -1)
        return false;
    text->decoder = decoder;
    return true;
}

FILE *text_open(const char *path, bool *utf16) {
    Text *text = calloc(1, sizeof *text);
    if (text == NULL)
        return NULL;
    text->fd = path != NULL ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    bool readable = text->fd >= 0 && choose_decoder(text);
    bool decodes = text->decoder != NULL;
    if (utf16 != NULL)
        *utf16 = decodes;
    cookie_io_functions_t functions = {.read = decodes ? read_utf16 : read_plain,
                                       .close = close_text};
    FILE *file = readable ? fopencookie(text, "r", functions) : NULL;
    if (file == NULL) {
        int error = errno;
        close_text(text);
        errno = error;
    }
    return file;
}
