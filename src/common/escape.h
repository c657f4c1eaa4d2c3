// Makes a stranger's bytes safe to print, and valid UTF-8 for JSON.
#ifndef COMMON_ESCAPE_H
#define COMMON_ESCAPE_H

#include <stddef.h>

// Enough for any bytes of this length.
#define ESCAPE_ROOM(length) (4 * (length) + 8)

// Writes backslashes, and whatever is not printable UTF-8, as C escapes. What does not fit is cut
// with "...". The room must be at least 8. Returns `text`.
char *escape_bytes(char *text, size_t room, const char *bytes, size_t length);

// As escape_bytes, but backslashes stay, so text that is escaped already passes unchanged.
char *escape_text(char *text, size_t room, const char *string);

typedef struct {
    char text[4096];
} Escaped;

// escape_text for a name or a path, as in puts(escaped(name).text).
Escaped escaped(const char *string);

#endif
