// The one place where a user's text is decoded, for the arena and nimsolve.
#ifndef COMMON_TEXT_H
#define COMMON_TEXT_H

#include <stdbool.h>
#include <stdio.h>

// Opens the file, or stdin if `path` is NULL, to be read as UTF-8. A byte order mark of UTF-16 or
// UTF-32 has it decoded, and sets *decoded unless that is NULL. All else passes unchecked, UTF-8's
// own mark too. stdout is flushed before each wait for input, so whoever is typing sees the answers
// so far. Returns NULL with errno set if it cannot be read.
FILE *text_open(const char *path, bool *decoded);

// The cause, for people, of a text_open that failed with this errno.
const char *text_open_error(int error);

#endif
