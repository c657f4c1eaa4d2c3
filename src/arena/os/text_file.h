// Reads a user's text file a line at a time: with or without a byte order mark, with LF, CRLF or
// CR, with or without a last line end.
#ifndef ARENA_OS_TEXT_FILE_H
#define ARENA_OS_TEXT_FILE_H

#include "common/program.h"

#include <glib.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    FILE *file;
    const char *name;
    bool utf16;       // or UTF-32
    bool may_be_torn; // set by the caller: NULs that run to the end are then no error
    bool failed;      // an error was printed
    GString *line;    // without its line end
    int64_t number;   // of that line, from 1
    int64_t offset;   // where that line begins, unless the file is UTF-16
    bool terminated;  // whether it had a line end
    int64_t bytes_read;
    bool ends_in_newline; // the last byte read was LF
} TextFile;

// Prints the cause of a failure, after which the file has no lines. Close it either way.
bool text_file_open(TextFile *text, const char *path);
void text_file_close(TextFile *text);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TextFile, text_file_close)

// Returns false at the end of the file, and after any error.
bool text_file_next_line(TextFile *text);

// Prints "name: line N: message", sets `failed`, and returns false.
PRINTF_LIKE(2) bool text_file_error(TextFile *text, const char *format, ...);

// A copy, for the caller to free, in which every space, digit, comma and quote is ASCII. Web pages,
// word processors and East Asian keyboards put look-alikes in their place.
char *text_to_plain(const char *line);

#endif
