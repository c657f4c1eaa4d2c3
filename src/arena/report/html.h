// A record as one web page, which needs no server and no network. Its sources are in page/.
#ifndef ARENA_REPORT_HTML_H
#define ARENA_REPORT_HTML_H

#include <jansson.h>

// The page that draws this data, from page_data.h. The caller frees it.
char *html_page(const json_t *data);

#endif
