#include "arena/progress.h"

#include "common/clock.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define ERASE_TO_END "\033[K"

void progress_start(Progress *progress) {
    *progress = (Progress){.visible = isatty(STDERR_FILENO)};
}

// The cursor returns to the left, so that an error prints over the bar.
void progress_show(Progress *progress, int64_t done, int64_t total) {
    static const char BAR[] = "##############################";
    enum { WIDTH = sizeof BAR - 1, REDRAW_MS = 100 };
    if (!progress->visible || clock_now_ns() < progress->next_ns)
        return;
    progress->next_ns = clock_now_ns() + REDRAW_MS * NS_PER_MS;
    fprintf(stderr, "[%-*.*s] %" PRId64 "/%" PRId64 ERASE_TO_END "\r", WIDTH,
            (int)(WIDTH * done / total), BAR, done, total);
}

void progress_end(const Progress *progress) {
    if (progress->visible)
        fputs("\r" ERASE_TO_END, stderr);
}
