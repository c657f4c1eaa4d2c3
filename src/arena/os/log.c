#include "arena/os/log.h"

#include "arena/os/whole_file.h"
#include "common/escape.h"

void log_add(Log *log, const char *writer, char mark, const char *bytes, size_t length) {
    for (const char *end = bytes + length; log != NULL && bytes < end;) {
        if (log->writer != writer || log->mark != mark)
            g_string_append_printf(log->text, "%s%-6s %c ", log->writer ? "\n" : "", writer, mark);
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        const char *next = newline != NULL ? newline + 1 : end;
        g_string_append_len(log->text, bytes, next - bytes);
        log->writer = newline != NULL ? NULL : writer;
        log->mark = mark;
        bytes = next;
    }
}

void log_note(Log *log, const char *writer, const char *note) {
    log_add(log, writer, '#', note, strlen(note));
    log_add(log, writer, '#', "\n", 1);
}

bool log_save(const Log *log, const char *path) {
    static const FileKind LOG = {"--keep-logs", "game's log", "^first  # "};
    g_autoptr(GString) text = g_string_new("");
    for (const char *line = log->text->str, *end = line + log->text->len; line < end;) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((newline != NULL ? newline : end) - line);
        g_autofree char *shown = g_malloc(ESCAPE_ROOM(length));
        g_string_append_printf(text, "%s\n",
                               escape_bytes(shown, ESCAPE_ROOM(length), line, length));
        line += length + 1;
    }
    return whole_file_check(path, &LOG) && whole_file_write(path, text->str);
}
