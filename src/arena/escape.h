// Makes a stranger's bytes safe to print, and valid UTF-8 for JSON.
#ifndef ARENA_ESCAPE_H
#define ARENA_ESCAPE_H

#include <stddef.h>

// Writes control bytes, backslashes and invalid UTF-8 as C escapes, and cuts with "..." what does
// not fit. The room must be at least 8. Returns `text`.
char *escape_bytes(char *text, size_t room, const char *bytes, size_t length);

// For text that should be clean already: as escape_bytes, but backslashes stay as they are.
char *escape_text(char *text, size_t room, const char *string);

#endif
