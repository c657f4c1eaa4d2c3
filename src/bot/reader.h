// Turns bytes into lines, however they were split over reads. Lines end in LF, CRLF or CR.
#ifndef BOT_READER_H
#define BOT_READER_H

#include "bot/line.h"
#include "common/protocol.h"

// bytes[next, whole) are whole lines not yet parsed; bytes[whole, filled) is part of a line.
typedef struct {
    size_t next, whole, filled;
    long long line; // the number of the line last opened
    bool after_cr;  // that line ended in CR, so an LF that comes next belongs to it
    bool ended;     // no more bytes will come
    char bytes[JUDGE_LINE_BYTES + 1];
} Reader;

static inline void reader_reset(Reader *reader) {
    reader->next = reader->whole = reader->filled = 0;
    reader->line = 0;
    reader->after_cr = reader->ended = false;
}

static inline bool reader_has_line(const Reader *reader) {
    return reader->next < reader->whole;
}

static inline size_t reader_partial_length(const Reader *reader) {
    return reader->filled - reader->whole;
}

// Once the whole lines are parsed: where to put new bytes, and how many fit.
static inline char *reader_space(Reader *reader, size_t *room) {
    size_t partial = reader_partial_length(reader);
    if (partial > 0)
        memmove(reader->bytes, reader->bytes + reader->whole, partial);
    reader->next = reader->whole = 0;
    reader->filled = partial;
    *room = sizeof reader->bytes - partial;
    return reader->bytes + partial;
}

// Takes the bytes just put into the space. A count of 0 ends the input.
static inline void reader_commit(Reader *reader, size_t count) {
    size_t first_new = reader->filled;
    reader->filled += count;
    reader->ended = count == 0;
    if (reader->ended)
        reader->bytes[reader->filled++] = '\n'; // the last line may lack its own
    // The whole lines reach to the last line end, which can only be among the new bytes.
    for (size_t end = reader->filled; end > first_new; end--) {
        if (is_line_end(reader->bytes[end - 1])) {
            reader->whole = end;
            return;
        }
    }
}

// The next whole line, less any byte order mark. There must be one.
static inline const char *reader_open_line(Reader *reader) {
    const char *line = reader->bytes + reader->next;
    bool rest_of_crlf = reader->after_cr && *line == '\n';
    if (!rest_of_crlf)
        reader->line++;
    bool has_mark = line[0] == '\xEF' && line[1] == '\xBB' && line[2] == '\xBF';
    return has_mark ? line + 3 : line;
}

// Skips what is left of that line, from `at`.
static inline void reader_close_line(Reader *reader, const char *at) {
    while (!is_line_end(*at))
        at++;
    reader->after_cr = *at == '\r';
    reader->next = (size_t)(at + 1 - reader->bytes);
}

#endif
