#include "arena/referee/draw.h"

#include "common/escape.h"

#include <ctype.h>
#include <string.h>

enum { END_LINES = 8 };

void draw_heaps(FILE *file, const Position *position, const Move *move) {
    for (int heap = 0; heap < position->count; heap++) {
        int size = position->heaps[heap];
        int left = move != NULL && move->heap == heap ? size - move->take : size;
        fprintf(file, "  heap %2d %3d |", heap + 1, left);
        for (int stone = 0; stone < size; stone++)
            fprintf(file, "%s%c", stone % 10 == 0 ? " " : "", stone < left ? 'o' : 'x');
        fputc('\n', file);
    }
}

// The length of the line that begins at `at`, without its newline.
static size_t line_length(const Stream *stream, size_t at) {
    const char *line = stream->bytes + at, *newline = memchr(line, '\n', stream->length - at);
    return newline != NULL ? (size_t)(newline - line) : stream->length - at;
}

static void draw_stderr(FILE *file, const Stream *err, bool whole) {
    char text[ESCAPE_ROOM(STREAM_ROOM)];
    int lines = 0;
    for (size_t at = 0; at < err->length; at += line_length(err, at) + 1)
        lines++;
    escape_bytes(text, sizeof text, err->bytes, err->length);
    if (lines == 1 && strlen(text) <= WIDEST_IN_QUOTES) {
        fprintf(file, "      stderr: \"%s\"\n", text);
        return;
    }
    fputs("      stderr:\n", file);
    int hidden = whole || lines <= 2 * END_LINES + 1 ? 0 : lines - 2 * END_LINES;
    size_t at = 0;
    for (int line = 0; line < lines; line++, at += line_length(err, at) + 1)
        if (line < END_LINES || line >= END_LINES + hidden)
            fprintf(file, "        %s\n",
                    escape_bytes(text, sizeof text, err->bytes + at, line_length(err, at)));
        else if (line == END_LINES)
            fputs("        [... lines left out ...]\n", file);
}

const char *escape_last_line(char *text, size_t room, const Stream *stream) {
    size_t end = stream->length;
    while (end > 0 && isspace((unsigned char)stream->bytes[end - 1]))
        end--;
    const char *newline = memrchr(stream->bytes, '\n', end);
    size_t begin = newline != NULL ? (size_t)(newline + 1 - stream->bytes) : 0;
    return escape_bytes(text, room, stream->bytes + begin, end - begin);
}

void draw_streams(FILE *file, const Forfeit *forfeit, bool whole) {
    char text[STDOUT_SHOWN];
    if (forfeit->out.length > 0)
        fprintf(file, "      stdout: \"%s\"\n",
                escape_bytes(text, sizeof text, forfeit->out.bytes, forfeit->out.length));
    if (forfeit->err.length > 0)
        draw_stderr(file, &forfeit->err, whole);
}
