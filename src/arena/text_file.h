// Reads a user's text file a line at a time, however it was saved: UTF-8 or UTF-16, with or
// without a byte order mark, with LF, CRLF or CR, with or without a last line end.
#ifndef ARENA_TEXT_FILE_H
#define ARENA_TEXT_FILE_H

#include "common/encoding.h"
#include "common/program.h"

#include <stdint.h>
#include <stdio.h>

typedef struct {
    FILE *file;
    const char *name;
    Encoding encoding;
    bool failed;     // an error was printed
    char *line;      // in UTF-8, without its line end
    int64_t number;  // of that line, from 1
    int64_t start;   // its offset in the file
    bool terminated; // whether it had a line end
    int64_t offset;
    int first_bytes[2];
    bool after_cr;
} TextFile;

// Each prints the cause of a failure. Close the text in any case.
bool text_file_open(TextFile *text, const char *path);
bool text_adopt(TextFile *text, FILE *file, const char *name);
void text_close(TextFile *text);

// Returns false at the end of the file, and after any error.
bool text_next_line(TextFile *text);

// Prints "name: line N: message", sets `failed`, and returns false.
PRINTF_LIKE(2) bool text_error(TextFile *text, const char *format, ...);

// Cuts white space from both ends, in place.
char *text_trim(char *string);

#endif
