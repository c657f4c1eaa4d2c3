#include "arena/os/text_file.h"

#include "common/text.h"

#include <errno.h>
#include <inttypes.h>

enum { LONGEST_LINE = 1 << 20 };

bool text_file_open(TextFile *text, const char *path) {
    *text = (TextFile){.name = path, .line = g_string_new("")};
    text->file = text_open(path, &text->utf16);
    text->failed = text->file == NULL;
    return !text->failed || program_error("cannot read %s: %s", path, text_open_error(errno));
}

void text_file_close(TextFile *text) {
    if (text->file != NULL)
        fclose(text->file);
    g_string_free(text->line, TRUE);
}

bool text_file_error(TextFile *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    text->failed = true;
    return program_error("%s: line %" PRId64 ": %s", text->name, text->number, message);
}

static int next_byte(TextFile *text) {
    int byte = getc_unlocked(text->file);
    if (byte != EOF) {
        text->bytes_read++;
        text->ends_in_newline = byte == '\n';
    }
    return byte;
}

static bool only_nuls_follow(TextFile *text) {
    int byte;
    while ((byte = next_byte(text)) == 0) {
    }
    return byte == EOF;
}

// Takes the LF of a CRLF, if it comes next.
static void skip_newline(TextFile *text) {
    int byte = next_byte(text);
    if (byte != '\n' && byte != EOF) {
        ungetc(byte, text->file);
        text->bytes_read--;
    }
}

bool text_file_next_line(TextFile *text) {
    if (text->failed)
        return false;
    GString *line = g_string_truncate(text->line, 0);
    text->offset = text->bytes_read;
    text->number++;
    int byte;
    while ((byte = next_byte(text)) != EOF && byte != '\n' && byte != '\r') {
        if (byte == 0 && text->may_be_torn && only_nuls_follow(text))
            continue;
        if (byte == 0)
            return text_file_error(text, "not a text file, or UTF-16 with no byte order mark; "
                                         "save it as text or CSV, in UTF-8");
        g_string_append_c(line, (char)byte);
        if (line->len > LONGEST_LINE)
            return text_file_error(text, "the line is longer than %d bytes", LONGEST_LINE);
        if (line->len == 3 && strcmp(line->str, "\uFEFF") == 0) { // any line: files get joined
            g_string_truncate(line, 0);
            text->offset = text->bytes_read;
        }
    }
    text->terminated = byte != EOF;
    if (byte == '\r')
        skip_newline(text);
    if (ferror(text->file))
        return text_file_error(text, "cannot read: %s", strerror(errno));
    return text->terminated || line->len > 0;
}

// The ASCII character that this one stands for, or 0.
static char plain_character(gunichar c) {
    GUnicodeType type = g_unichar_type(c);
    if (type == G_UNICODE_SPACE_SEPARATOR)
        return ' ';
    if (type == G_UNICODE_DECIMAL_NUMBER)
        return (char)('0' + g_unichar_digit_value(c));
    if (type == G_UNICODE_INITIAL_PUNCTUATION || type == G_UNICODE_FINAL_PUNCTUATION)
        return '"';
    return c == U'，' || c == U'、' ? ',' : '\0';
}

char *text_to_plain(const char *line) {
    GString *plain = g_string_new("");
    for (const char *at = line; *at != '\0';) {
        gunichar c = g_utf8_get_char_validated(at, -1);
        gssize size = g_unichar_validate(c) ? g_utf8_next_char(at) - at : 1;
        char ascii = plain_character(c);
        if (ascii != '\0')
            g_string_append_c(plain, ascii);
        else
            g_string_append_len(plain, at, size);
        at += size;
    }
    return g_string_free(plain, FALSE);
}
