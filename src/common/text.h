// Opens a user's text, for the arena and nimsolve.
#ifndef COMMON_TEXT_H
#define COMMON_TEXT_H

#include <stdbool.h>
#include <stdio.h>

// Opens the file, or stdin if `path` is NULL. UTF-16 is read as UTF-8, and sets *utf16 unless that
// is NULL; other bytes pass as they are. stdout is flushed before each wait for input, so whoever
// is typing sees the answers so far. Returns NULL with errno set if it cannot be read.
FILE *text_open(const char *path, bool *utf16);

#endif
