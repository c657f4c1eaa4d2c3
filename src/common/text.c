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
    text->held += count > 0 ? (size_t)count : 0;
    return count;
}

static ssize_t read_plain(void *cookie, char *out, size_t room) {
    Text *text = cookie;
    if (text->held == 0)
        return read_some(text->fd, out, room);
    size_t count = text->held < room ? text->held : room;
    memcpy(out, text->bytes, count);
    memmove(text->bytes, text->bytes + count, text->held -= count);
    return (ssize_t)count;
}

static ssize_t read_utf16(void *cookie, char *out, size_t room) {
    for (Text *text = cookie;;) {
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
    return memcmp(two, "\xFE\xFF", 2) == 0 || (two[0] == 0 && two[1] != 0) ? "UTF-16BE" : NULL;
}

FILE *text_open(const char *path, bool *utf16) {
    Text *text = calloc(1, sizeof *text);
    if (text == NULL)
        return NULL;
    text->fd = path != NULL ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    ssize_t count = text->fd;
    while (text->fd >= 0 && text->held < 2 && (count = hold_more(text)) > 0) {
    }
    const char *encoding = text->held >= 2 ? utf16_name(text->bytes) : NULL;
    if (utf16 != NULL)
        *utf16 = encoding != NULL;
    if (encoding != NULL && (intptr_t)(text->decoder = iconv_open("UTF-8", encoding)) == -1) {
        text->decoder = NULL;
        count = -1;
    }
    cookie_io_functions_t functions = {encoding ? read_utf16 : read_plain, NULL, NULL, close_text};
    FILE *file = count >= 0 ? fopencookie(text, "r", functions) : NULL;
    if (file == NULL) {
        int error = errno;
        close_text(text);
        errno = error;
    }
    return file;
}
