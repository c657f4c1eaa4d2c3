#include "arena/escape.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// The length of the printable UTF-8 character at the start of the bytes, or 0.
static size_t printable_length(const unsigned char *bytes, size_t length) {
    static const uint32_t SMALLEST[] = {0, 0, 0xA0, 0x800, 0x10000};
    if (bytes[0] < 0x80)
        return bytes[0] >= ' ' && bytes[0] != 0x7F;
    size_t size = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || size > length)
        return 0;
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    bool byte_order_mark = code == 0xFEFF;
    return code >= SMALLEST[size] && code <= 0x10FFFF && !surrogate && !byte_order_mark ? size : 0;
}

static size_t escape_byte(char piece[5], unsigned char byte) {
    static const char NAMED[] = "\n\r\t\\", NAMES[] = "nrt\\";
    const char *named = memchr(NAMED, byte, sizeof NAMED - 1);
    return (size_t)(named != NULL ? sprintf(piece, "\\%c", NAMES[named - NAMED])
                                  : sprintf(piece, "\\x%02x", byte));
}

static char *escape(char *text, size_t room, const char *bytes, size_t length, bool backslashes) {
    size_t used = 0;
    for (size_t at = 0; at < length;) {
        const unsigned char *next = (const unsigned char *)bytes + at;
        size_t plain = backslashes && *next == '\\' ? 0 : printable_length(next, length - at);
        char piece[5];
        memcpy(piece, next, plain);
        size_t size = plain > 0 ? plain : escape_byte(piece, *next);
        if (used + size + sizeof "..." > room) {
            memcpy(text + used, "...", sizeof "...");
            return text;
        }
        memcpy(text + used, piece, size);
        used += size;
        at += plain > 0 ? plain : 1;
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
