#include "arena/report/html.h"

#include <glib.h>

// The assembler copies each file in, as a string. The Makefile lists them as prerequisites.
#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"src/arena/report/page/" file "\"\n"        \
            ".byte 0\n.popsection");                                                               \
    extern const char(name)[] __attribute__((visibility("hidden")))

EMBED(page_html, "page.html");
EMBED(page_css, "page.css");
EMBED(common_js, "common.js");
EMBED(summary_js, "summary.js");
EMBED(games_js, "games.js");
EMBED(board_js, "board.js");

// With every "<" escaped, no name or stderr can end the script element that holds the data.
static char *as_script(const json_t *data) {
    g_autofree char *json = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(6));
    g_auto(GStrv) pieces = g_strsplit(json, "<", -1);
    return g_strjoinv("\\u003c", pieces);
}

char *html_page(const json_t *data) {
    g_autofree char *script = as_script(data);
    GString *page = g_string_new(page_html);
    g_string_replace(page, "/* page.css */", page_css, 1);
    g_string_replace(page, "/* common.js */", common_js, 1);
    g_string_replace(page, "/* summary.js */", summary_js, 1);
    g_string_replace(page, "/* games.js */", games_js, 1);
    g_string_replace(page, "/* board.js */", board_js, 1);
    g_string_replace(page, "/* data */", script, 1); // last, since it may hold those marks
    return g_string_free(page, FALSE);
}
