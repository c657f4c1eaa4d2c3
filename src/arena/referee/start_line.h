// One start as a person types it or a spreadsheet saves it: 3 1 4, [3, 1, 4], "3";"1";"4";; and so
// on. Whatever could mean two different starts is refused.
#ifndef ARENA_REFEREE_START_LINE_H
#define ARENA_REFEREE_START_LINE_H

#include "nim/position.h"

// What earlier lines of the same file have shown. All zero at the top.
typedef struct {
    int64_t starts;
    int64_t depth; // of brackets left open
    int margin;    // empty cells in front of the first start
} StartContext;

// Returns NULL or the cause of a refusal. A blank line or a comment gives a start with no heaps.
// The line comes from text_to_plain, and is changed.
const char *start_line_parse(char *line, Position *start, StartContext *context);

// Whether every cell of a line that was refused is a column's name, such as "heap 1".
bool start_line_is_header(const char *line);

// Whether a header names a column of something other than heaps, such as a row's number.
bool start_line_has_other_column(const char *header);

#endif
