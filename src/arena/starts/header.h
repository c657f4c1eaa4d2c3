// A line of names above the starts, and which of those names are not heaps.
#ifndef ARENA_STARTS_HEADER_H
#define ARENA_STARTS_HEADER_H

#include <stdbool.h>

// The characters of a starts file, whose grammar is in starts_file.c.
#define DIGITS     "0123456789"
#define SEPARATORS ",;\t|"
#define QUOTES     "\"'"
#define OPENING    "[({"
#define CLOSING    "])}"
#define PADDING    " \v\f" QUOTES OPENING CLOSING

typedef struct {
    int line;         // for the caller to set
    int width;        // its names; 0 if the line is not names
    bool is_prose;    // a title or plain words, rather than a name for each column
    bool names_heaps; // two or more of its names are like "a", "heap1" or "Heap A"
    int other_column; // the first that is no heap by its name, from 1; or 0
    char other_name[64];
} Header;

Header header_from_line(const char *line);

// From the text after a comment's mark. Spaces alone may part its names, as in "# id a b".
Header header_from_comment(const char *text);

#endif
