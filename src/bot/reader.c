#include "bot/reader.h"

#include <string.h>

void reader_init(Reader *reader) {
    reader->next = reader->whole = reader->filled = 0;
    reader->line = 0;
    reader->after_cr = reader->ended = false;
    reader->bytes[0] = '\0'; // pages in the start of the buffer, where each read lands
}

char *reader_space(Reader *reader, size_t *room) {
    size_t partial = reader->filled - reader->whole;
    if (partial > 0)
        memmove(reader->bytes, reader->bytes + reader->whole, partial);
    reader->next = reader->whole = 0;
    reader->filled = partial;
    *room = sizeof reader->bytes - partial;
    return reader->bytes + partial;
}

void reader_commit(Reader *reader, size_t count) {
    size_t old = reader->filled;
    if (count == 0) {
        reader->ended = true;
        reader->bytes[old] = '\n'; // the last line may lack its own
        count = 1;
    }
    reader->filled = old + count;
    size_t whole = reader->filled;
    while (whole > old && !command_is_line_end(reader->bytes[whole - 1]))
        whole--;
    if (whole > old)
        reader->whole = whole;
}

static const char *skip_byte_order_mark(const char *line) {
    return line[0] == '\xEF' && line[1] == '\xBB' && line[2] == '\xBF' ? line + 3 : line;
}

ReaderStatus reader_next(Reader *reader, Command *command) {
    if (reader->next == reader->whole) {
        if (reader->filled - reader->whole <= JUDGE_LINE_BYTES)
            return reader->ended ? READER_ENDED : READER_WANTS_INPUT;
        reader->line++;
        return READER_LONG_LINE;
    }
    const char *line = reader->bytes + reader->next;
    bool rest_of_crlf = reader->after_cr && *line == '\n';
    reader->line += !rest_of_crlf;
    const char *end = command_parse(skip_byte_order_mark(line), command);
    reader->after_cr = *end == '\r';
    reader->next = (size_t)(end + 1 - reader->bytes);
    return READER_COMMAND;
}
