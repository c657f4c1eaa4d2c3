// Starts as a person types them or a spreadsheet saves them. Every column is a heap.
//
//     file      = {heading} start {start} | {title} count start {count start}
//     heading   = title | header | a table's rule, such as |---|---|
//     title     = name
//     header    = name separator name {separator name}
//     start     = size {(spaces | separator) size}
//     count     = the number of heaps in the next start, as the judge sends it
//     size      = a whole number: 3, 3.0 or 3E+00, or 3,0 on a line with a semicolon or a tab
//     separator = "," | ";" | "|" | tab
//
// A heading, a start and a count are each a line. These are passed over: blank lines, quotes,
// brackets and separators around a line's cells, and a comment from #, // or ```. But a comment
// among the headings that has a name for each heap of a start is a header too.
//
// What could be misread is refused: two starts on a line or one on two, an empty cell before a
// heap, a decimal comma, a numbered list, a tab between only some of a start's numbers, and a
// column whose name is no heap's (see header.c). Values alone only draw a note.
#include "arena/starts/starts.h"

#include "arena/os/text_file.h"
#include "arena/starts/header.h"
#include "common/escape.h"

#define EMPTY_IN_FRONT "an empty cell in front, here or in an earlier start"

enum { MOST_LINES = 1000000 };

typedef struct {
    Position start; // with no heaps if the line is blank
    int line;
    int margin, indent; // in front of the first heap: the other separators, and the tabs
    bool has_doubled_tab;
} Row;

typedef struct {
    TextFile text;
    GArray *rows;
    Header header;                  // the last heading
    Header comments[MAX_HEAPS + 1]; // by width: those that name a column which is no heap
    int64_t depth;                  // of the brackets that earlier lines left open
    bool tabs_end_cells;            // as some line has shown, and do not only indent
} Reader;

static int count_any(const char *from, const char *to, const char *characters) {
    int count = 0;
    for (; from < to; from++)
        count += strchr(characters, *from) != NULL;
    return count;
}

// A failed formula is saved as #N/A or #REF!, which must not pass for a comment.
static bool is_spreadsheet_error(const char *hash) {
    size_t length = 1 + strspn(hash + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return (length > 3 && (hash[length] == '!' || hash[length] == '?')) ||
           g_str_has_prefix(hash, "#N/A");
}

// Excel's "sep=;" counts as a comment too.
static void cut_comment(char *line) {
    char *at = line;
    if (g_ascii_strncasecmp(line + (*line == '"'), "sep=", strlen("sep=")) != 0)
        while (*at != '\0' && (*at != '#' || is_spreadsheet_error(at)) &&
               strncmp(at, "//", 2) != 0 && strncmp(at, "```", 3) != 0)
            at++;
    if (*at == '\0')
        return;
    *at = '\0';
    g_strchomp(line); // a tab before a comment ends no cell
}

// Returns 0, which is no heap, for anything but a size.
static int read_size(const char **at, bool decimal_comma) {
    char *end;
    double size = strtod(*at, &end);
    bool decimal = (size_t)(end - *at) == strspn(*at, DIGITS "+-.eE");
    *at = end;
    if (decimal_comma && strncmp(*at, ",0", 2) == 0)
        *at += 1 + strspn(*at + 1, "0");
    bool ends_here = strchr(PADDING SEPARATORS, **at) != NULL;
    return decimal && ends_here && size >= 1 && size <= (double)MAX_STONES && size == (int)size
               ? (int)size
               : 0;
}

// Returns NULL or the cause of a refusal.
static const char *read_start(const char *line, Row *row) {
    Position *start = &row->start;
    bool decimal_comma = strpbrk(line, ";\t") != NULL, list_number = false;
    bool spaces = false, bare_commas = false, cells = false, separated_cells = false;
    bool bare_tabs = false, gaps_without_tab = false;
    for (const char *at = line + strspn(line, PADDING SEPARATORS); *at != '\0';) {
        const char *cause = position_add_heap(start, read_size(&at, decimal_comma)), *gap = at;
        if (cause != NULL)
            return cause;
        if (start->count == 2 && list_number && at[-1] != '.') // NumPy ends every number in a dot
            return "the first number looks like that of a numbered list; remove it";
        list_number = at[-1] == '.';
        at += strspn(at, PADDING SEPARATORS);
        if (*at == '\0')
            break;
        int separators = count_any(gap, at, ",;|");
        bool ends_cell = count_any(gap, at, ";|\t" QUOTES) > 0;
        spaces |= !ends_cell && separators == 0;
        bare_commas |= at - gap == 1 && *gap == ',';
        cells |= ends_cell;
        separated_cells |= ends_cell && separators > 0;
        if (count_any(gap, at, OPENING CLOSING) > 0 || (spaces && separated_cells))
            return "more than one start on the line";
        if (separators > 1)
            return "an empty cell between two heaps";
        int tabs = count_any(gap, at, "\t");
        bare_tabs |= separators == 0 && tabs > 0;
        gaps_without_tab |= tabs == 0;
        row->has_doubled_tab |= separators == 0 && tabs > 1;
    }
    if (cells && bare_commas)
        return "a comma that could be a decimal comma";
    if (bare_tabs && gaps_without_tab)
        return "a tab parts only some of the numbers, so the columns are ambiguous; delete any "
               "column that is no heap, and part all the heaps in the same way";
    return NULL;
}

// A list of starts may span lines, as JSON does, if each start has its own brackets on its line.
// A start without them is a row of a table. Returns NULL or the cause of a refusal.
static const char *read_row(Reader *reader, const char *line, Row *row) {
    const char *cause = read_start(line, row);
    if (cause != NULL)
        return cause;
    const char *digit = line + strcspn(line, DIGITS), *end = line + strlen(line);
    bool spans_lines = reader->depth != 0;
    reader->depth += count_any(line, end, OPENING) - count_any(line, end, CLOSING);
    if (row->start.count == 0)
        return NULL;
    if (reader->header.names_heaps && row->start.count > reader->header.width)
        return "more numbers than the header has names";
    row->margin = count_any(line, digit, ",;|");
    row->indent = count_any(line, digit, "\t");
    if (count_any(line, digit, OPENING) > 0 && count_any(digit, end, CLOSING) > 0)
        return NULL;
    if (spans_lines || reader->depth != 0)
        return "a start must open and close on one line";
    reader->tabs_end_cells |= strchr(digit, '\t') != NULL;
    if (reader->rows->len > 0 && row->margin != g_array_index(reader->rows, Row, 0).margin)
        return EMPTY_IN_FRONT;
    return NULL;
}

static bool refuse_column(TextFile *text, const Header *header) {
    text->failed = true;
    return program_error("%s: line %d: every column must be a heap, and column %d, \"%s\", is not; "
                         "delete it, or if it is one, name it heap%d",
                         text->name, header->line, header->other_column, header->other_name,
                         header->other_column);
}

static void keep_comment(Reader *reader, Header comment) {
    comment.line = (int)reader->text.number;
    if (comment.other_column > 0 && comment.width >= 2 && comment.width <= MAX_HEAPS)
        reader->comments[comment.width] = comment;
}

// numpy.savetxt writes its header as a comment, "# id,a,b". In "#,a,b" the mark is itself a name,
// though not in "#", a tab and some words.
static void read_comment(Reader *reader, const char *line) {
    const char *mark = line + strspn(line, " \t|" QUOTES);
    if (*mark != '#' && !g_str_has_prefix(mark, "//"))
        return;
    g_autofree char *text = g_strstrip(g_strdup(mark + strspn(mark, "#/")));
    keep_comment(reader, header_from_comment(text));
    Header whole = header_from_line(line);
    if (whole.width >= 3 || strchr(line, '\t') == NULL)
        keep_comment(reader, whole);
}

// For a line that is no start. If it is no heading either, `cause` is the error.
static void read_heading(Reader *reader, const char *line, const char *cause) {
    TextFile *text = &reader->text;
    Header *header = &reader->header;
    *header = header_from_line(line);
    header->line = (int)text->number;
    reader->tabs_end_cells |= strchr(line + strspn(line, " \t"), '\t') != NULL;
    char shown[80];
    escape_text(shown, sizeof shown, text->line->str);
    const char *advice = g_utf8_validate(line, -1, NULL) ? "" : "; save the file as UTF-8";
    if (header->width == 0 || reader->rows->len > 0)
        text_file_error(text, "\"%s\": %s%s", shown, cause, advice);
    else if (header->other_column > 0)
        refuse_column(text, header);
    else
        program_say("%s: line %d: took \"%s\" for a %s, and every column for a heap%s", text->name,
                    header->line, shown, header->is_prose ? "title" : "header", advice);
}

static void read_line(Reader *reader) {
    g_autofree char *line = text_to_plain(reader->text.line->str);
    if (reader->rows->len == 0) {
        if (line[strspn(line, "-:| ")] == '\0') // a table's rule
            return;
        read_comment(reader, line);
    }
    cut_comment(line);
    Row row = {.line = (int)reader->text.number};
    const char *cause = read_row(reader, line, &row);
    if (cause != NULL)
        read_heading(reader, line, cause);
    else if (row.start.count > 0)
        g_array_append_val(reader->rows, row);
}

// If a third of the rows look like counts, the judge's form may have been meant. "1" and then "5"
// are two starts.
static void drop_counts(Reader *reader) {
    Row *rows = (Row *)reader->rows->data;
    guint count = reader->rows->len, like_counts = 0, sound = 0;
    for (guint i = 0; i + 1 < count; i++)
        like_counts += rows[i].start.count == 1 && rows[i + 1].start.count > 1;
    while (sound + 1 < count && rows[sound].start.count == 1 &&
           rows[sound].start.heaps[0] == rows[sound + 1].start.count)
        sound += 2;
    bool is_judges_form = sound == count && like_counts > 0;
    bool has_header = reader->header.width > 0 && !reader->header.is_prose;
    if (is_judges_form && has_header) {
        program_say(
            "%s: under a header, no line is taken for a count of heaps; if they are counts, "
            "delete the header",
            reader->text.name);
    } else if (is_judges_form) {
        for (guint i = 1; i < count; i += 2)
            rows[i / 2] = rows[i];
        g_array_set_size(reader->rows, count / 2);
    } else if (!has_header && 3 * like_counts >= count) {
        program_say("%s: line %d does not count the next line's heaps, so took no line for a count",
                    reader->text.name, rows[sound].line);
    }
}

// An extra tab may only indent a row or line its columns up, unless some row lacks a heap.
static bool check_tabs(const Reader *reader) {
    const Row *rows = (const Row *)reader->rows->data, *end = rows + reader->rows->len;
    int width = reader->header.names_heaps ? reader->header.width : rows[0].start.count;
    bool is_ragged = false;
    for (const Row *row = rows; row < end; row++)
        is_ragged |= row->start.count != width;
    for (const Row *row = rows; is_ragged && row < end; row++)
        if (row->has_doubled_tab || (reader->tabs_end_cells && row->indent != rows[0].indent))
            return program_error("%s: line %d: %s", reader->text.name, row->line,
                                 row->has_doubled_tab
                                     ? "two tabs leave an empty cell between two heaps"
                                     : EMPTY_IN_FRONT);
    return true;
}

static bool check_columns(Reader *reader) {
    const Row *rows = (const Row *)reader->rows->data;
    bool counts_up = reader->rows->len >= 3;
    for (guint i = 0; i < reader->rows->len; i++) {
        Header *comment = &reader->comments[rows[i].start.count];
        if (comment->other_column > 0 && !comment->is_prose)
            return refuse_column(&reader->text, comment);
        if (comment->other_column > 0)
            program_say("%s: line %d is a comment; if \"%s\" names a column, delete that column",
                        reader->text.name, comment->line, comment->other_name);
        comment->other_column = 0; // so that it is noted once
        counts_up &=
            rows[i].start.count > 1 && rows[i].start.heaps[0] == rows[0].start.heaps[0] + i;
    }
    if (counts_up)
        program_say("%s: column 1 counts up by one; delete it if it numbers the rows",
                    reader->text.name);
    return true;
}

bool starts_read_file(const char *path, GArray *list) {
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    Reader reader = {.rows = rows};
    TextFile *text = &reader.text;
    for (text_file_open(text, path); text_file_next_line(text);)
        if (text->number > MOST_LINES)
            text_file_error(text, "a starts file may have at most %d lines", MOST_LINES);
        else
            read_line(&reader);
    bool valid = !text->failed && (rows->len > 0 || program_error("%s holds no start", path));
    if (valid)
        drop_counts(&reader);
    valid = valid && check_tabs(&reader) && check_columns(&reader);
    text_file_close(text);
    for (guint i = 0; i < rows->len; i++)
        g_array_append_val(list, g_array_index(rows, Row, i).start);
    return valid;
}

bool starts_read_heaps(const char *sizes, GArray *list) {
    g_autofree char *line = text_to_plain(sizes);
    cut_comment(line);
    Row row = {0};
    const char *cause = read_start(line, &row);
    g_array_append_val(list, row.start);
    return (cause == NULL && row.start.count > 0) ||
           program_error("--heaps '%s': %s", sizes, cause != NULL ? cause : "no heaps");
}
