// A file that the arena writes whole: a web page, or a game's log. Nothing of the user's is lost to
// it, whatever fails.
#ifndef ARENA_OS_WHOLE_FILE_H
#define ARENA_OS_WHOLE_FILE_H

#include <stdbool.h>

typedef struct {
    const char *option, *name; // for a refusal
    const char *beginning;     // a regular expression, in any letter case, that such a file matches
} FileKind;

// Whether such a file may go there: of files that exist, only an empty one or another of its kind
// is replaced. Prints the cause of a refusal.
bool whole_file_check(const char *path, const FileKind *kind);

// A file is replaced whole or not at all, through any symlinks. A pipe, a device or an open
// descriptor is written directly. Prints the cause of a failure.
bool whole_file_write(const char *path, const char *text);

#endif
