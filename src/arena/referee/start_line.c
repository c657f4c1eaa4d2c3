#include "arena/referee/start_line.h"

#include "common/number.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS     "0123456789"
#define QUOTES     "\"'"
#define OPENING    "[({"
#define CLOSING    "])}"
#define BRACKETS   OPENING CLOSING
#define SEPARATORS ",;\t|"
#define PADDING    " \v\f" QUOTES BRACKETS

// A failed formula is saved as #N/A or the like, which must not pass for a comment.
static bool is_spreadsheet_error(const char *hash) {
    size_t length = 1 + strspn(hash + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    bool marked = length > 3 && (hash[length] == '!' || hash[length] == '?');
    return marked || strncmp(hash, "#N/A", 4) == 0;
}

static void cut_comment(char *line) {
    for (char *at = line; *at != '\0'; at++)
        if ((*at == '#' && !is_spreadsheet_error(at)) || strncmp(at, "//", 2) == 0 ||
            strncmp(at, "```", 3) == 0) {
            *at = '\0';
            return;
        }
}

// What stands between two numbers.
typedef struct {
    int separators; // other than tabs, which people also line columns up with
    bool tight_comma, quote, bracket, strong_separator;
} Gap;

static Gap read_gap(const char **at) {
    size_t length = strspn(*at, PADDING SEPARATORS);
    Gap gap = {.tight_comma = length == 1 && **at == ','};
    for (; length > 0; length--, ++*at) {
        gap.separators += strchr(",;|", **at) != NULL;
        gap.strong_separator |= strchr(";\t|", **at) != NULL;
        gap.quote |= strchr(QUOTES, **at) != NULL;
        gap.bracket |= strchr(BRACKETS, **at) != NULL;
    }
    return gap;
}

// A whole number, which a spreadsheet may have saved as 3.0 or 3E+00, or as 3,0 where cells part at
// semicolons. Returns 0, which is no heap, for anything else.
static int64_t read_size(const char **at, bool decimal_comma) {
    char *end;
    double size = strtod(*at, &end);
    bool decimal = (size_t)(end - *at) == strspn(*at, DIGITS "+-.eE");
    *at = end;
    if (decimal_comma && strncmp(*at, ",0", 2) == 0)
        *at += 1 + strspn(*at + 1, "0");
    bool ends_here = strchr(PADDING SEPARATORS, **at) != NULL;
    return decimal && ends_here && size >= 1 && size <= MAX_STONES && size == (int)size ? (int)size
                                                                                        : 0;
}

static const char *read_sizes(const char *at, Position *start) {
    bool decimal_comma = strpbrk(at, ";\t") != NULL;
    bool tight_comma = false, other_cells = false, spaces = false, cells = false;
    read_gap(&at);
    while (*at != '\0') {
        const char *cause = position_add_heap(start, read_size(&at, decimal_comma));
        if (cause != NULL)
            return cause;
        Gap gap = read_gap(&at);
        if (*at == '\0')
            break;
        if (gap.bracket)
            return "more than one start on the line";
        if (gap.separators > 1)
            return "an empty cell between two heaps";
        tight_comma |= gap.tight_comma;
        other_cells |= gap.strong_separator || gap.quote;
        spaces |= gap.separators == 0 && !gap.strong_separator && !gap.quote;
        cells |= gap.separators > 0 && (gap.strong_separator || gap.quote);
    }
    if (spaces && cells)
        return "more than one start on the line";
    return tight_comma && other_cells ? "a comma that could be a decimal comma" : NULL;
}

static int count_any(const char *from, const char *to, const char *characters) {
    int count = 0;
    for (; from < to; from++)
        count += strchr(characters, *from) != NULL;
    return count;
}

// A list of starts may span lines, as JSON does, if each start has its own brackets on its line.
static const char *follow_brackets(const char *line, bool has_start, int64_t *depth) {
    const char *digit = line + strcspn(line, DIGITS), *end = line + strlen(line);
    bool enclosed = count_any(line, digit, OPENING) > 0 && count_any(digit, end, CLOSING) > 0;
    int64_t depth_before = *depth;
    *depth += count_any(line, end, OPENING) - count_any(line, end, CLOSING);
    bool spans_lines = depth_before != 0 || *depth != 0;
    return has_start && spans_lines && !enclosed ? "a start must open and close on one line" : NULL;
}

// Every row must have the same number of empty leading cells.
static const char *follow_margin(const char *line, StartContext *context) {
    int margin = count_any(line, line + strcspn(line, DIGITS OPENING), ",;");
    bool bracketed = strpbrk(line, OPENING) != NULL;
    if (context->starts++ == 0)
        context->margin = margin;
    return bracketed || margin == context->margin
               ? NULL
               : "an empty cell in front, here or in the first start";
}

const char *start_line_parse(char *line, Position *start, StartContext *context) {
    *start = (Position){0};
    cut_comment(line);
    bool names_separator = strncasecmp(line + (*line == '"'), "sep=", strlen("sep=")) == 0; // Excel
    const char *cause = names_separator ? NULL : read_sizes(line, start);
    if (cause == NULL)
        cause = follow_brackets(line, start->count > 0, &context->depth);
    return cause == NULL && start->count > 0 ? follow_margin(line, context) : cause;
}

// The next cell, from its first character that is not padding; NULL after the last.
static const char *next_cell(const char *cell) {
    const char *separator = strpbrk(cell, SEPARATORS);
    return separator != NULL ? separator + 1 + strspn(separator + 1, PADDING) : NULL;
}

bool start_line_is_header(const char *line) {
    // A single cell that holds a number, as in "x 1 4", is more likely a typo.
    if (next_cell(line) == NULL)
        for (const char *space = line; (space = strchr(space, ' ')) != NULL; space++)
            if (number_is_digit(space[1]))
                return false;
    for (const char *cell = line + strspn(line, PADDING); cell != NULL; cell = next_cell(cell)) {
        unsigned char first = (unsigned char)*cell;
        if (!isalpha(first) && first < 0x80 && strchr(SEPARATORS, first) == NULL)
            return false;
    }
    return true;
}

bool start_line_has_other_column(const char *header) {
    static const char *const OTHERS[] = {"",      "id",    "index", "no",   "row", "n",
                                         "count", "total", "sum",   "game", "seed"};
    const char *cell = header + strspn(header, PADDING);
    for (; cell != NULL && cell[strspn(cell, PADDING SEPARATORS)] != '\0'; cell = next_cell(cell)) {
        size_t length = strcspn(cell, PADDING SEPARATORS ".:");
        for (size_t i = 0; i < sizeof OTHERS / sizeof *OTHERS; i++)
            if (length == strlen(OTHERS[i]) && strncasecmp(cell, OTHERS[i], length) == 0)
                return true;
    }
    return false;
}
