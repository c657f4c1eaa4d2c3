// Starts as a person types them or a spreadsheet saves them: one a line, and every column a heap.
// A line that could be misread is refused. So is a header that names another kind of column: by a
// word such as "id", or by not being named like the heaps beside it. Values alone only draw a note.
#include "arena/starts/starts.h"

#include "arena/os/text_file.h"
#include "common/escape.h"

#define DIGITS     "0123456789"
#define QUOTES     "\"'"
#define OPENING    "[({"
#define CLOSING    "])}"
#define SEPARATORS ",;\t|"
#define PADDING    " \v\f" QUOTES OPENING CLOSING

enum { MOST_LINES = 1000000 };

typedef struct {
    TextFile text;
    GArray *list, *lines;     // the starts, and the number of each one's line
    char **names;             // of the last header or title, or NULL
    bool has_header;          // and not just a title
    guint named_heaps;        // the columns of a header that names heaps, or 0
    guint hash_columns;       // those of a comment such as "#,a,b", which may be a header, or 0
    char **comment;           // the names in a comment on top, if a header may not have them
    int margin, indent;       // before the first start: the commas or semicolons; the tabs or bars
    bool has_other_indent;    // in some later start
    bool tabs_end_cells;      // as some line has shown, and do not only indent
    int64_t depth;            // of the brackets that earlier lines left open
    int64_t doubled_tab_line; // the last with two tabs between two heaps, or 0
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

// Returns NULL or the cause of a refusal. A blank line gives a start with no heaps.
static const char *read_row(Reader *reader, const char *line, Position *start) {
    bool decimal_comma = strpbrk(line, ";\t") != NULL, list_number = false;
    bool spaces = false, bare_commas = false, cells = false, separated_cells = false;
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
        if (separators == 0 && count_any(gap, at, "\t") > 1)
            reader->doubled_tab_line = reader->text.number;
    }
    return cells && bare_commas ? "a comma that could be a decimal comma" : NULL;
}

// A list of starts may span lines, as JSON does, if each start has its own brackets on its line.
// Without brackets, every row must have as many empty cells in front as the first.
static const char *check_row(Reader *reader, const char *line, const Position *start) {
    const char *digit = line + strcspn(line, DIGITS), *end = line + strlen(line);
    bool spans_lines = reader->depth != 0;
    reader->depth += count_any(line, end, OPENING) - count_any(line, end, CLOSING);
    int margin = count_any(line, digit, ",;"), indent = count_any(line, digit, "\t|");
    if (reader->list->len == 0) {
        reader->margin = margin;
        reader->indent = indent;
    }
    if (start->count == 0)
        return NULL;
    if (start->count == reader->hash_columns)
        return "every column must be a heap, and column 1, \"#\", is not";
    if (reader->named_heaps > 0 && start->count > reader->named_heaps)
        return "more numbers than the header has names";
    if (count_any(line, digit, OPENING) > 0 && count_any(digit, end, CLOSING) > 0)
        return NULL;
    if (spans_lines || reader->depth != 0)
        return "a start must open and close on one line";
    reader->tabs_end_cells |= strpbrk(digit, "\t|") != NULL;
    reader->has_other_indent |= indent != reader->indent;
    if (margin != reader->margin || (reader->has_other_indent && reader->tabs_end_cells))
        return "an empty cell in front, here or in an earlier start";
    return NULL;
}

// A title that holds a number, as "x 1 4" does, is more likely a typo. A column's name may begin
// with one, as "1st" and "1번 더미" do.
static bool is_name(const char *cell, bool is_title) {
    if (is_title && g_regex_match_simple("(^| )[0-9]", cell, G_REGEX_RAW, 0))
        return false;
    guchar first = (guchar)cell[strspn(cell, DIGITS)];
    return g_ascii_isalpha(first) || first >= 0x80 || *cell == '\0' || strcmp(cell, "#") == 0;
}

// The cells without their padding, up to the last that is not empty; NULL unless all are names.
// A title is one cell. The bar in front of a Markdown row is only a border.
static char **split_names(const char *line) {
    g_auto(GStrv) names = g_strsplit_set(*line == '|' ? line + 1 : line, SEPARATORS, -1);
    guint count = g_strv_length(names);
    for (guint i = 0; i < count; i++)
        if (!is_name(g_strstrip(g_strdelimit(names[i], PADDING, ' ')), count == 1))
            return NULL;
    for (; count > 0 && *names[count - 1] == '\0'; count--)
        g_clear_pointer(&names[count - 1], g_free);
    return count > 0 ? g_steal_pointer(&names) : NULL;
}

static bool is_heap_name(const char *name) {
    bool has_letter = g_unichar_isalpha(g_utf8_get_char_validated(name, -1));
    return (has_letter && *g_utf8_next_char(name) == '\0') || strpbrk(name, DIGITS) != NULL;
}

// Goes by the name's first word. "n" is a count, except in "l,m,n".
static bool is_never_a_heap(const char *name, const char *previous) {
    static const char *const WORDS[] = {"",      "id",  "index", "no",   "row",     "n", "count",
                                        "total", "sum", "game",  "seed", "unnamed", NULL};
    g_autofree char *word = g_ascii_strdown(name, (gssize)strcspn(name, " .:"));
    bool follows_m = strcmp(word, "n") == 0 && g_ascii_strcasecmp(previous, "m") == 0;
    return g_strv_contains(WORDS, word) && !follows_m;
}

static bool names_heaps(char **names) {
    int heap_names = 0;
    for (char **name = names; *name != NULL; name++)
        heap_names += is_heap_name(*name);
    return heap_names >= 2;
}

// The first column that is no heap by its name, from 0; or -1.
static int find_other_column(char **names) {
    bool has_heap_names = names_heaps(names);
    for (int i = 0; names[i] != NULL; i++)
        if (is_never_a_heap(names[i], i > 0 ? names[i - 1] : "") ||
            (has_heap_names && !is_heap_name(names[i])))
            return i;
    return -1;
}

static bool check_names(Reader *reader, char **names) {
    if (names_heaps(names))
        reader->named_heaps = g_strv_length(names);
    int column = find_other_column(names);
    return column < 0 ||
           text_file_error(&reader->text,
                           "every column must be a heap, and column %d, \"%s\", is not; "
                           "delete it, or if it is one, name it heap%d",
                           column + 1, names[column], column + 1);
}

// numpy.savetxt writes its header as a comment, "# id,a,b" or "# id a b".
static void read_comment(Reader *reader, const char *line) {
    line += strspn(line, " \t" QUOTES);
    if (*line != '#' && !g_str_has_prefix(line, "//"))
        return;
    g_autofree char *cells = g_strstrip(g_strdup(line + strspn(line, "#/")));
    if (strpbrk(cells, SEPARATORS) == NULL) {
        g_auto(GStrv) words = g_regex_split_simple(" +", cells, G_REGEX_RAW, 0);
        g_free(cells);
        cells = g_strjoinv(",", words);
    }
    g_auto(GStrv) names = split_names(cells);
    if (names != NULL && find_other_column(names) >= 0) {
        g_strfreev(reader->comment);
        reader->comment = g_steal_pointer(&names);
    }
}

// Above the first start, a table's rule is left out, and so is a comment such as "#,a,b". That may
// be a header, which only a row's width will tell; "#", a tab and some words are none.
static bool skips_at_top(Reader *reader, const char *line) {
    g_auto(GStrv) names = split_names(line);
    bool has_hash = names != NULL && strcmp(names[0], "#") == 0;
    if (has_hash && g_strv_length(names) >= (strchr(line, '\t') != NULL ? 3 : 2))
        reader->hash_columns = g_strv_length(names);
    return has_hash || line[strspn(line, "-:| ")] == '\0';
}

static void read_line(Reader *reader) {
    TextFile *text = &reader->text;
    g_autofree char *line = text_to_plain(text->line->str);
    bool at_top = reader->list->len == 0;
    if (at_top)
        read_comment(reader, line);
    if (at_top && skips_at_top(reader, line))
        return;
    cut_comment(line);
    Position start = {0};
    const char *cause = read_row(reader, line, &start);
    if (cause == NULL)
        cause = check_row(reader, line, &start);
    if (cause == NULL && start.count > 0) {
        g_array_append_val(reader->list, start);
        g_array_append_val(reader->lines, text->number);
    }
    if (cause == NULL)
        return;
    char shown[80];
    escape_text(shown, sizeof shown, text->line->str);
    const char *advice = g_utf8_validate(line, -1, NULL) ? "" : "; save the file as UTF-8";
    g_strfreev(reader->names);
    reader->names = at_top ? split_names(line) : NULL;
    reader->has_header = strpbrk(line, SEPARATORS) != NULL;
    reader->tabs_end_cells |= strchr(line + strspn(line, " \t"), '\t') != NULL;
    if (reader->names == NULL)
        text_file_error(text, "\"%s\": %s%s", shown, cause, advice);
    else if (check_names(reader, reader->names))
        program_say("%s: line %d: took \"%s\" for a %s, and every column for a heap%s", text->name,
                    (int)text->number, shown, reader->has_header ? "header" : "title", advice);
}

// In the judge's form, a line with the number of heaps stands before each start. If a third of the
// rows look like such lines, that form may have been meant. "1" and then "5" are two starts.
static void drop_heap_counts(Reader *reader) {
    Position *rows = (Position *)reader->list->data;
    guint count = reader->list->len, like_counts = 0, sound = 0;
    for (guint i = 0; i + 1 < count; i++)
        like_counts += rows[i].count == 1 && rows[i + 1].count > 1;
    while (sound + 1 < count && rows[sound].count == 1 &&
           rows[sound].heaps[0] == rows[sound + 1].count)
        sound += 2;
    bool is_judges_form = sound == count && like_counts > 0;
    if (is_judges_form && reader->has_header) {
        program_say(
            "%s: under a header, no line is taken for a count of heaps; if they are counts, "
            "delete the header",
            reader->text.name);
    } else if (is_judges_form) {
        for (guint i = 1; i < count; i += 2)
            rows[i / 2] = rows[i];
        g_array_set_size(reader->list, count / 2);
    } else if (!reader->has_header && 3 * like_counts >= count) {
        program_say("%s: line %d does not count the next line's heaps, so took no line for a count",
                    reader->text.name, (int)g_array_index(reader->lines, int64_t, sound));
    }
}

static void note_counting_column(const Reader *reader) {
    g_autofree char *name =
        reader->names != NULL ? g_strdup_printf(", \"%s\",", reader->names[0]) : g_strdup("");
    program_say("%s: column 1%s counts up by one; delete it if it numbers the rows",
                reader->text.name, name);
}

// A comment may be only a comment, so it refuses nothing, and must be as wide as some start.
static void note_commented_column(const Reader *reader) {
    guint width = g_strv_length(reader->comment);
    bool fits = false;
    for (guint i = 0; i < reader->list->len; i++)
        fits |= g_array_index(reader->list, Position, i).count == width;
    int column = find_other_column(reader->comment);
    if (fits)
        program_say("%s: a comment names column %d \"%s\"; it is played as a heap, so delete it if "
                    "it is not one",
                    reader->text.name, column + 1, reader->comment[column]);
}

// Two tabs may only line the columns up, if no row lacks a heap.
static bool check_table(const Reader *reader) {
    const Position *rows = (const Position *)reader->list->data;
    guint width = reader->named_heaps > 0 ? reader->named_heaps : rows[0].count;
    bool counts_up = reader->list->len >= 3;
    for (guint i = 0; i < reader->list->len; i++) {
        if (reader->doubled_tab_line != 0 && rows[i].count != width)
            return program_error("%s: line %d: two tabs leave an empty cell between two heaps",
                                 reader->text.name, (int)reader->doubled_tab_line);
        counts_up &= rows[i].count > 1 && rows[i].heaps[0] == rows[0].heaps[0] + i;
    }
    if (reader->comment != NULL)
        note_commented_column(reader);
    if (counts_up)
        note_counting_column(reader);
    return true;
}

bool starts_read_file(const char *path, GArray *list) {
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(int64_t));
    Reader reader = {.list = list, .lines = lines};
    TextFile *text = &reader.text;
    for (text_file_open(text, path); text_file_next_line(text);)
        if (text->number > MOST_LINES)
            text_file_error(text, "a starts file may have at most %d lines", MOST_LINES);
        else
            read_line(&reader);
    bool valid = !text->failed && (list->len > 0 || program_error("%s holds no start", path));
    if (valid)
        drop_heap_counts(&reader);
    valid = valid && check_table(&reader);
    text_file_close(text);
    g_strfreev(reader.names);
    g_strfreev(reader.comment);
    return valid;
}

bool starts_read_heaps(const char *sizes, GArray *list) {
    g_autofree char *line = text_to_plain(sizes);
    cut_comment(line);
    Position start = {0};
    const char *cause = read_row(&(Reader){0}, line, &start);
    g_array_append_val(list, start);
    return (cause == NULL && start.count > 0) ||
           program_error("--heaps '%s': %s", sizes, cause != NULL ? cause : "no heaps");
}
