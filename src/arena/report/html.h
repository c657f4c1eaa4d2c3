// A record as one web page, which needs no server and no network. Its sources are in page/.
#ifndef ARENA_REPORT_HTML_H
#define ARENA_REPORT_HTML_H

#include "arena/report/page_games.h"

// `show_game` is as for summary_print. The caller frees the page.
char *html_page(const Stats *stats, PageChoice choice, const char *show_game);

#endif
