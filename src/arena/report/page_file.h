// The file that a web page goes to. Nothing of the user's is lost to it, whatever fails.
#ifndef ARENA_REPORT_PAGE_FILE_H
#define ARENA_REPORT_PAGE_FILE_H

#include <stdbool.h>

// Whether a page may go there: of files that exist, only an empty one or a page is replaced.
// Prints the cause of a refusal.
bool page_file_check(const char *path);

// A file is replaced whole or not at all, through any symlinks. A pipe or a device is written
// directly. Prints the cause of a failure.
bool page_file_write(const char *path, const char *page);

#endif
