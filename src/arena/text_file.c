#include "arena/text_file.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 1 << 20, LONGEST_CHARACTER = 4, DOS_END_OF_FILE = 0x1A };

bool text_file_open(TextFile *text, const char *path) {
    return text_adopt(text, fopen(path, "re"), path);
}

bool text_adopt(TextFile *text, FILE *file, const char *name) {
    *text = (TextFile){.file = file, .name = name};
    if (file == NULL || (text->line = malloc(LONGEST_LINE + LONGEST_CHARACTER + 1)) == NULL) {
        text->failed = true;
        return program_error("cannot read %s: %s", name, strerror(errno));
    }
    text->first_bytes[0] = getc(file);
    text->first_bytes[1] = getc(file);
    text->encoding = encoding_detect(text->first_bytes[0], text->first_bytes[1]);
    return true;
}

void text_close(TextFile *text) {
    if (text->file != NULL)
        fclose(text->file);
    free(text->line);
}

bool text_error(TextFile *text, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text->failed = true;
    return program_error("%s: line %" PRId64 ": %s", text->name, text->number, message);
}

static int next_byte(TextFile *text) {
    int byte = text->offset < 2 ? text->first_bytes[text->offset] : getc(text->file);
    text->offset += byte != EOF;
    return byte;
}

// A byte, or a UTF-16 code unit. Half a unit reads as NUL, which is then refused.
static int next_unit(TextFile *text) {
    int first = next_byte(text);
    if (first == EOF || text->encoding == ENCODING_UTF8)
        return first;
    int second = next_byte(text);
    if (second == EOF)
        return 0;
    return encoding_unit(text->encoding, first, second);
}

// Writes a unit as UTF-8, reading the other half of a surrogate pair, and returns the length.
static size_t put_unit(TextFile *text, int unit, char *out) {
    static const unsigned char LEAD[] = {0, 0, 0xC0, 0xE0, 0xF0};
    if (text->encoding == ENCODING_UTF8 || unit < 0x80) {
        *out = (char)unit;
        return 1;
    }
    if (unit >= 0xD800 && unit < 0xDC00)
        unit = 0x10000 + ((unit - 0xD800) << 10) + (next_unit(text) & 0x3FF);
    size_t size = unit < 0x800 ? 2 : unit < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, unit >>= 6)
        out[i] = (char)(0x80 | (unit & 0x3F));
    out[0] = (char)(LEAD[size] | unit);
    return size;
}

bool text_next_line(TextFile *text) {
    if (text->failed)
        return false;
    text->start = text->offset;
    int unit = next_unit(text);
    if (text->after_cr && unit == '\n') {
        text->start = text->offset;
        unit = next_unit(text);
    }
    text->number++;
    size_t length = 0;
    for (; unit != EOF && unit != '\n' && unit != '\r'; unit = next_unit(text)) {
        if (unit == 0)
            return text_error(text, "not a text file; save it as plain text or CSV");
        length += put_unit(text, unit, text->line + length);
        if (length > LONGEST_LINE)
            return text_error(text, "the line is longer than %d bytes", LONGEST_LINE);
        // On any line, since files get joined.
        if (length == 3 && memcmp(text->line, "\xEF\xBB\xBF", 3) == 0)
            length = 0;
    }
    if (ferror(text->file))
        return text_error(text, "cannot read: %s", strerror(errno));
    length -= unit == EOF && length > 0 && text->line[length - 1] == DOS_END_OF_FILE;
    text->line[length] = '\0';
    text->after_cr = unit == '\r';
    text->terminated = unit != EOF;
    return text->terminated || length > 0;
}

char *text_trim(char *string) {
    while (isspace((unsigned char)*string))
        string++;
    for (char *end = string + strlen(string); end > string && isspace((unsigned char)end[-1]);)
        *--end = '\0';
    return string;
}
