// What the page's scripts draw. Every figure that they show comes as text, from figures.h; numbers
// with a fraction only place the marks of a chart.
#ifndef ARENA_REPORT_PAGE_DATA_H
#define ARENA_REPORT_PAGE_DATA_H

#include "arena/report/page_games.h"

#include <jansson.h>

// `show_game` is as for summary_print.
json_t *page_data(const Stats *stats, PageChoice choice, const char *show_game);

#endif
