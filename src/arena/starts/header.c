#include "arena/starts/header.h"

#include "common/escape.h"

#include <glib.h>

// A name may begin with a number, as "1st" and "1번 더미" do. Its letters may be in any encoding,
// but 0xA0 is none: it is the no-break space of several.
static bool is_name(const char *cell) {
    guchar first = (guchar)cell[strspn(cell, DIGITS)];
    return g_ascii_isalpha(first) || (first >= 0x80 && first != 0xA0) || *cell == '\0' ||
           strcmp(cell, "#") == 0;
}

// Whether two names differ only in a letter that stands apart, as "Heap A" and "Heap B" do, or
// "heapA" and "heapB".
static bool differ_in_a_label(const char *a, const char *b) {
    if (!g_utf8_validate(a, -1, NULL) || !g_utf8_validate(b, -1, NULL))
        return false;
    gunichar before = ' ';
    while (*a != '\0' &&
           g_unichar_tolower(g_utf8_get_char(a)) == g_unichar_tolower(g_utf8_get_char(b))) {
        before = g_utf8_get_char(a);
        a = g_utf8_next_char(a);
        b = g_utf8_next_char(b);
    }
    gunichar label = g_utf8_get_char(a);
    if (!g_unichar_isalpha(label) || !g_unichar_isalpha(g_utf8_get_char(b)))
        return false;
    const char *rest = g_utf8_next_char(a);
    bool begins_word =
        !g_unichar_isalpha(before) || (g_unichar_islower(before) && g_unichar_isupper(label));
    return begins_word && !g_unichar_isalpha(g_utf8_get_char(rest)) &&
           strcmp(rest, g_utf8_next_char(b)) == 0;
}

// A heap's name is one letter, holds a digit, or is labelled with a letter as its neighbour is.
static bool is_heap_name(char **names, int column) {
    const char *name = names[column], *next = names[column + 1];
    bool has_letter = g_unichar_isalpha(g_utf8_get_char_validated(name, -1));
    return (has_letter && *g_utf8_next_char(name) == '\0') || strpbrk(name, DIGITS) != NULL ||
           (column > 0 && differ_in_a_label(name, names[column - 1])) ||
           (next != NULL && differ_in_a_label(name, next));
}

// Goes by the name's first word. "n" is a count, except in "l,m,n".
static bool is_never_a_heap(char **names, int column) {
    static const char *const WORDS[] = {"",      "#",     "id",  "index", "no",   "row",     "n",
                                        "count", "total", "sum", "game",  "seed", "unnamed", NULL};
    g_autofree char *word = g_ascii_strdown(names[column], (gssize)strcspn(names[column], " .:"));
    bool follows_m = column > 0 && g_ascii_strcasecmp(names[column - 1], "m") == 0;
    return g_strv_contains(WORDS, word) && !(follows_m && strcmp(word, "n") == 0);
}

// Strips the cells of their padding. Empty ones at the end do not count.
static Header header_from_cells(char **cells) {
    Header header = {0};
    int heap_names = 0;
    for (int i = 0; cells[i] != NULL; i++) {
        if (!is_name(g_strstrip(g_strdelimit(cells[i], PADDING, ' '))))
            return (Header){0};
        if (*cells[i] != '\0')
            header.width = i + 1;
    }
    for (int i = 0; cells[i] != NULL; i++)
        heap_names += is_heap_name(cells, i);
    header.names_heaps = heap_names >= 2;
    for (int i = 0; cells[i] != NULL && i < header.width; i++)
        if (is_never_a_heap(cells, i) || (header.names_heaps && !is_heap_name(cells, i))) {
            header.other_column = i + 1;
            escape_text(header.other_name, sizeof header.other_name, cells[i]);
            break;
        }
    return header;
}

// The bar in front of a Markdown row is only a border. A title that holds a number, as "x 1 4"
// does, is more likely a start with a typo.
Header header_from_line(const char *line) {
    g_auto(GStrv) cells = g_strsplit_set(*line == '|' ? line + 1 : line, SEPARATORS, -1);
    Header header = header_from_cells(cells);
    header.is_prose = g_strv_length(cells) == 1;
    if (header.is_prose && g_regex_match_simple("(^| )[0-9]", cells[0], G_REGEX_RAW, 0))
        return (Header){0};
    return header;
}

// Plain words can look like a header, so each name must be one word, or like "heap 1" or "heap A".
// Where only spaces part them, each must also be a name that is known here.
Header header_from_comment(const char *text) {
    if (strpbrk(text, SEPARATORS) != NULL) {
        Header header = header_from_line(text);
        const char *two_words = "[^,;|\\s] +(?![A-Za-z]\\b)[^,;|\\s0-9]";
        header.is_prose = g_regex_match_simple(two_words, text, G_REGEX_RAW, 0) ||
                          strpbrk(header.other_name, " .:") != NULL;
        return header;
    }
    g_auto(GStrv) words = g_regex_split_simple(" +", text, G_REGEX_RAW, 0);
    Header header = header_from_cells(words);
    header.is_prose = !header.names_heaps;
    for (int i = 0; words[i] != NULL; i++)
        header.is_prose |= !is_heap_name(words, i) && !is_never_a_heap(words, i);
    return header;
}
