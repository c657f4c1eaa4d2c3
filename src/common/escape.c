#include "common/escape.h"

#include <locale.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

static locale_t utf8;

static void load_utf8(void) {
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
}

// The length of the printable character that the bytes begin with, or 0.
static size_t printable_length(const char *bytes, size_t length) {
    if ((unsigned char)*bytes < 0x80) // nearly every byte, which then needs no locale
        return *bytes >= ' ' && *bytes <= '~';
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_utf8);
    locale_t before = uselocale(utf8);
    wchar_t c = 0;
    size_t size = mbrtowc(&c, bytes, length, &(mbstate_t){0});
    bool printable = size <= 4 && iswprint((wint_t)c) && c != L'\uFEFF';
    uselocale(before);
    return printable ? size : 0;
}

static size_t escape_byte(char piece[5], unsigned char byte) {
    static const char NAMED[] = "\n\r\t\\", NAMES[] = "nrt\\";
    const char *named = memchr(NAMED, byte, sizeof NAMED - 1);
    if (named != NULL)
        return (size_t)sprintf(piece, "\\%c", NAMES[named - NAMED]);
    return (size_t)sprintf(piece, "\\x%02x", byte);
}

static char *escape(char *text, size_t room, const char *bytes, size_t length, bool backslashes) {
    size_t used = 0;
    for (size_t at = 0; at < length;) {
        char piece[5];
        size_t size = printable_length(bytes + at, length - at);
        if (size == 0 || (backslashes && bytes[at] == '\\')) {
            size = escape_byte(piece, (unsigned char)bytes[at]);
            at++;
        } else {
            memcpy(piece, bytes + at, size);
            at += size;
        }
        if (used + size + sizeof "..." > room) {
            memcpy(text + used, "...", sizeof "...");
            return text;
        }
        memcpy(text + used, piece, size);
        used += size;
    }
    text[used] = '\0';
    return text;
}

char *escape_bytes(char *text, size_t room, const char *bytes, size_t length) {
    return escape(text, room, bytes, length, true);
}

char *escape_text(char *text, size_t room, const char *string) {
    return escape(text, room, string, strlen(string), false);
}

Escaped escaped(const char *string) {
    Escaped result;
    escape_text(result.text, sizeof result.text, string);
    return result;
}
