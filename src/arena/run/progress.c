#include "arena/run/progress.h"

#include "arena/os/interrupt.h"
#include "common/clock.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define ERASE_TO_END "\033[K"

enum {
    REDRAW_MS = 100,
    ESTIMATE_AFTER_S = 2, // a shorter run needs no estimate, and has too few games for a steady one
};

static void start_timing(Progress *progress) {
    progress->timed = 0;
    progress->started_ns = clock_now_ns();
    progress->pauses = interrupt_pauses();
}

Progress progress_start(bool is_shown, int64_t done, int64_t total) {
    Progress progress = {.is_shown = is_shown, .done = done, .total = total};
    start_timing(&progress);
    return progress;
}

// A larger unit takes over at two of it, since "1 min" could be wrong by half.
static void append_time_left(GString *line, double seconds) {
    if (seconds < 120)
        g_string_append_printf(line, ", about %.0f s left", ceil(seconds));
    else if (seconds < 120 * 60)
        g_string_append_printf(line, ", about %.0f min left", seconds / 60);
    else
        g_string_append_printf(line, ", about %.1f h left", seconds / 3600);
}

char *progress_line(const Progress *progress, int64_t now_ns) {
    static const char BAR[] = "##############################";
    enum { WIDTH = sizeof BAR - 1 };
    GString *line = g_string_new("");
    g_string_printf(line, "[%-*.*s] %" PRId64 "/%" PRId64, WIDTH,
                    (int)(WIDTH * progress->done / progress->total), BAR, progress->done,
                    progress->total);
    double seconds = (double)(now_ns - progress->started_ns) / NS_PER_S;
    int64_t left = progress->total - progress->done;
    if (progress->timed > 0 && seconds >= ESTIMATE_AFTER_S)
        append_time_left(line, seconds / (double)progress->timed * (double)left);
    return g_string_free(line, FALSE);
}

void progress_add_game(Progress *progress) {
    progress->done++;
    progress->timed++;
    if (progress->pauses != interrupt_pauses()) // the time spent after Ctrl-Z is no game's
        start_timing(progress);
    if (!progress->is_shown || clock_now_ns() < progress->redraw_ns)
        return;
    progress->redraw_ns = clock_now_ns() + REDRAW_MS * NS_PER_MS;
    g_autofree char *line = progress_line(progress, clock_now_ns());
    // The cursor returns to the left, so that an error prints over the bar.
    fprintf(stderr, "%s" ERASE_TO_END "\r", line);
}

void progress_erase(const Progress *progress) {
    if (progress->is_shown)
        fputs("\r" ERASE_TO_END, stderr);
}
