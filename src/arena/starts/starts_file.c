// Starts as a person types them or a spreadsheet saves them. ../README.md states the grammar.
// Whatever could mean two different lists of starts is refused.
#include "arena/starts/starts.h"

#include "arena/os/text_file.h"
#include "common/escape.h"

#include <inttypes.h>
#include <stdlib.h>

#define DIGITS     "0123456789"
#define QUOTES     "\"'"
#define OPENING    "[({"
#define CLOSING    "])}"
#define SEPARATORS ",;\t|"
#define PADDING    " \v\f" QUOTES OPENING CLOSING

enum { MOST_LINES = 1000000, FEWEST_ROWS_TO_SUSPECT = 3 };

typedef struct {
    TextFile text;
    GArray *list;
    int64_t depth;        // of the brackets that earlier lines left open
    int margin;           // empty cells in front of the first start
    char **names;         // of the columns, from the last header; NULL if there was none
    bool names_are_words; // that header had no separator, so it may be a title
} Reader;

// One row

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
    *at = '\0';
}

// A whole number, which a spreadsheet may have saved as 3.0 or 3E+00, or as 3,0 where cells part at
// semicolons or tabs. Returns 0, which is no heap, for anything else.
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

// What may stand between two heaps. The last two are the walls of a table's cells.
enum { SPACE = 1, BARE_COMMA = 2, SOFT_WALL = 4, HARD_WALL = 8 };

static int kind_of_gap(const char *from, const char *to) {
    bool separator = count_any(from, to, ",;|") > 0;
    if (count_any(from, to, ";|\t" QUOTES) > 0)
        return separator ? HARD_WALL : SOFT_WALL;
    return !separator ? SPACE : to - from == 1 ? BARE_COMMA : 0;
}

// Returns NULL or the cause of a refusal. A blank line gives a start with no heaps.
static const char *read_row(const char *line, Position *start) {
    *start = (Position){0};
    bool decimal_comma = strpbrk(line, ";\t") != NULL, list_number = false;
    int gaps = 0;
    for (const char *at = line + strspn(line, PADDING SEPARATORS); *at != '\0';) {
        const char *cause = position_add_heap(start, read_size(&at, decimal_comma));
        if (cause != NULL)
            return cause;
        bool has_dot = at[-1] == '.'; // NumPy puts one after every number
        if (start->count == 2 && list_number && !has_dot)
            return "the first number looks like that of a numbered list; remove it";
        list_number = has_dot;

        const char *gap = at;
        if (*(at += strspn(at, PADDING SEPARATORS)) == '\0')
            break;
        if (count_any(gap, at, OPENING CLOSING) > 0)
            return "more than one start on the line";
        if (count_any(gap, at, ",;|") > 1)
            return "an empty cell between two heaps";
        gaps |= kind_of_gap(gap, at);
    }
    if ((gaps & HARD_WALL) && (gaps & SPACE))
        return "more than one start on the line";
    return (gaps & (HARD_WALL | SOFT_WALL)) && (gaps & BARE_COMMA)
               ? "a comma that could be a decimal comma"
               : NULL;
}

// A list of starts may span lines, as JSON does, if each start has its own brackets on its line.
// Without brackets, every row must have the same number of empty leading cells.
static const char *check_alignment(Reader *reader, const char *line, bool has_start) {
    const char *digit = line + strcspn(line, DIGITS), *end = line + strlen(line);
    bool spans_lines = reader->depth != 0;
    reader->depth += count_any(line, end, OPENING) - count_any(line, end, CLOSING);
    if (!has_start)
        return NULL;
    int margin = count_any(line, line + strcspn(line, DIGITS OPENING), ",;");
    if (reader->list->len == 0)
        reader->margin = margin;
    if (count_any(line, digit, OPENING) > 0 && count_any(digit, end, CLOSING) > 0)
        return NULL;
    if (spans_lines || reader->depth != 0)
        return "a start must open and close on one line";
    return margin != reader->margin ? "an empty cell in front, here or in the first start" : NULL;
}

// The header

static bool is_letter(char c) {
    return g_ascii_isalpha(c) || (guchar)c >= 0x80;
}

// Among several names, one may begin with a number, as "1st" and "1번 더미" do.
static bool is_name(const char *cell, bool one_of_several) {
    return *cell == '\0' || strcmp(cell, "#") == 0 ||
           is_letter(cell[one_of_several ? strspn(cell, DIGITS) : 0]);
}

// The cells of a header without their padding, or its words if it has no separator. NULL if the
// line is no header: "x 1 4" is more likely a typo.
static char **split_header(const char *line, bool in_words) {
    g_auto(GStrv) cells = g_strsplit_set(line, in_words ? " " : SEPARATORS, -1);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    guint count = g_strv_length(cells), added = 0;
    while (count > 0 && cells[count - 1][strspn(cells[count - 1], PADDING)] == '\0')
        count--;
    for (guint i = 0; i < count; i++) {
        const char *cell = g_strstrip(g_strdelimit(cells[i], PADDING, ' '));
        bool must_be_name = !in_words || added == 0 || g_ascii_isdigit(*cell);
        if (must_be_name && !is_name(cell, count > 1 && !in_words))
            return NULL;
        if (!in_words || *cell != '\0') {
            g_strv_builder_add(names, cell);
            added++;
        }
    }
    return g_strv_builder_end(names);
}

// "#,a,b" names a column of row numbers, but "#", a tab and some words are a comment.
static bool is_header_with_hash(const char *line) {
    g_auto(GStrv) names = split_header(line, false);
    return names != NULL && g_strv_length(names) >= (strchr(line, '\t') ? 3 : 2) &&
           strcmp(names[*line == '|'], "#") == 0;
}

static bool differ_only_in_digits(const char *a, const char *b) {
    bool differ = strcmp(a, b) != 0;
    for (;; a++, b++) {
        a += strspn(a, DIGITS);
        b += strspn(b, DIGITS);
        if (*a != *b || *a == '\0')
            return differ && *a == *b;
    }
}

// As "heap1" and "heap2" are.
static bool is_in_series(char **names, int column) {
    return (column > 0 && differ_only_in_digits(names[column], names[column - 1])) ||
           (names[column + 1] != NULL && differ_only_in_digits(names[column], names[column + 1]));
}

// "n" is a count, except in "l,m,n".
static bool is_named_as_no_heap(char **names, int column) {
    static const char *const NAMES[] = {"",      "id",    "index", "no",   "row",  "n",
                                        "count", "total", "sum",   "game", "seed", NULL};
    g_autofree char *word = g_ascii_strdown(names[column], (gssize)strcspn(names[column], " .:"));
    return g_strv_contains(NAMES, word) && !(strcmp(word, "n") == 0 && column > 0 &&
                                             g_ascii_strcasecmp(names[column - 1], "m") == 0);
}

static bool counts_up(const GArray *list, int column) {
    const Position *rows = (const Position *)list->data;
    for (guint i = 0; i < list->len; i++)
        if (column >= rows[i].count || rows[i].heaps[column] != rows[0].heaps[column] + i)
            return false;
    return true;
}

// Whether the column is the sum or the count of the others. One more may be left out of it: with
// `also` equal to `column`, none is.
static bool sums_up(const GArray *list, int column, int also) {
    bool is_sum = true, is_count = true, has_several = false;
    for (guint i = 0; i < list->len && (is_sum || is_count); i++) {
        const Position *row = &g_array_index(list, Position, i);
        int own = row->heaps[column], left_out = also != column ? row->heaps[also] : 0;
        int others = row->count - 1 - (left_out > 0);
        is_sum &= own == row->stones - own - left_out;
        is_count &= own == others && own > 0;
        has_several |= others >= 2;
    }
    return (is_sum || is_count) && has_several;
}

// Why a column is no heap, or NULL. Its values tell what a name in an unknown language does not.
static const char *find_suspicion(const GArray *list, int column, int width) {
    if (list->len < FEWEST_ROWS_TO_SUSPECT)
        return NULL;
    for (int also = 0; also < width; also++)
        if (sums_up(list, column, also))
            return "is the sum or count of others";
    return counts_up(list, column) ? "counts up by one" : NULL;
}

// A header with too few names may be a title, so at most the first column is checked.
static int columns_to_check(const Reader *reader, int named, int width) {
    if (reader->names_are_words)
        return named == width && width > 2 ? width : 0;
    return named < 2 || width < 2 ? 0 : named < width - 1 ? 1 : width;
}

static bool check_columns(const Reader *reader) {
    int width = 0, named = (int)g_strv_length(reader->names) - reader->margin;
    for (guint i = 0; i < reader->list->len; i++)
        width = MAX(width, g_array_index(reader->list, Position, i).count);
    for (int column = 0; column < columns_to_check(reader, named, width); column++) {
        int place = column - (named == width - 1); // R gives its row numbers no name
        char **names = reader->names + reader->margin;
        bool has_name = place >= 0 && place < named;
        const char *suspicion = has_name && named == width && strcmp(names[place], "#") == 0
                                    ? "numbers the rows"
                                    : find_suspicion(reader->list, column, width);
        if (suspicion != NULL && !(has_name && is_in_series(names, place)))
            return program_error("%s: column %d, \"%s\", %s: delete it, or if it is a heap, name "
                                 "the columns heap1, heap2 and so on",
                                 reader->text.name, column + 1, has_name ? names[place] : "",
                                 suspicion);
    }
    return true;
}

// The file

static void take_header(Reader *reader, const char *shown, const char *advice) {
    for (int column = 0; reader->names[column] != NULL; column++)
        if ((column == 0 || !reader->names_are_words) &&
            is_named_as_no_heap(reader->names, column)) {
            text_file_error(&reader->text,
                            "\"%s\": every column must be a heap, and column %d, \"%s\", is not",
                            shown, column + 1, reader->names[column]);
            return;
        }
    program_say("%s: line %" PRId64 ": took \"%s\" for a header, and every column for a heap%s",
                reader->text.name, reader->text.number, shown, advice);
}

static void read_line(Reader *reader) {
    const char *saved = reader->text.line->str;
    g_autofree char *line = text_to_plain(saved);
    bool at_top = reader->list->len == 0;
    if (!at_top || !is_header_with_hash(line))
        cut_comment(line);
    Position start;
    const char *cause = read_row(line, &start);
    if (cause == NULL && (cause = check_alignment(reader, line, start.count > 0)) == NULL) {
        g_array_append_vals(reader->list, &start, start.count > 0);
        return;
    }
    char shown[80];
    escape_text(shown, sizeof shown, saved);
    const char *advice = g_utf8_validate(line, -1, NULL) ? "" : "; save the file as UTF-8";
    g_strfreev(reader->names);
    reader->names_are_words = strpbrk(line, SEPARATORS) == NULL;
    reader->names = at_top ? split_header(line, reader->names_are_words) : NULL;
    if (reader->names != NULL)
        take_header(reader, shown, advice);
    else
        text_file_error(&reader->text, "\"%s\": %s%s", shown, cause, advice);
}

// In the judge's form, a line with the number of heaps stands before each start.
static void drop_heap_counts(GArray *list) {
    Position *rows = (Position *)list->data;
    bool has_several_heaps = false;
    for (guint i = 0; i < list->len; i += 2) {
        if (i + 1 == list->len || rows[i].count != 1 || rows[i].heaps[0] != rows[i + 1].count)
            return;
        has_several_heaps |= rows[i + 1].count > 1;
    }
    if (!has_several_heaps)
        return; // "1" and then "5" are two starts
    for (guint i = 1; i < list->len; i += 2)
        rows[i / 2] = rows[i];
    g_array_set_size(list, list->len / 2);
}

bool starts_read_file(const char *path, GArray *list) {
    Reader reader = {.list = list};
    TextFile *text = &reader.text;
    for (text_file_open(text, path); text_file_next_line(text);)
        if (text->number > MOST_LINES)
            text_file_error(text, "a starts file may have at most %d lines", MOST_LINES);
        else
            read_line(&reader);
    if (reader.names == NULL || reader.names_are_words)
        drop_heap_counts(list);
    bool valid = !text->failed && (reader.names == NULL || check_columns(&reader)) &&
                 (list->len > 0 || program_error("%s holds no start", path));
    text_file_close(text);
    g_strfreev(reader.names);
    return valid;
}

bool starts_read_heaps(const char *sizes, GArray *list) {
    g_autofree char *line = text_to_plain(sizes);
    cut_comment(line);
    Position start;
    const char *cause = read_row(line, &start);
    g_array_append_val(list, start);
    return (cause == NULL && start.count > 0) ||
           program_error("--heaps '%s': %s", sizes, cause != NULL ? cause : "no heaps");
}
