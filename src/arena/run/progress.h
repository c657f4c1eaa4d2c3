// The bar on a terminal that shows how far a run has come, and how long it has left.
#ifndef ARENA_RUN_PROGRESS_H
#define ARENA_RUN_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool is_shown;
    int64_t done, total;       // games; those that a record held at the start count as done
    int64_t timed, started_ns; // the games that set the pace, and when the first of them began
    int64_t pauses;            // interrupt_pauses() at that time
    int64_t redraw_ns;
} Progress;

Progress progress_start(bool is_shown, int64_t done, int64_t total);
void progress_add_game(Progress *progress);
void progress_erase(const Progress *progress);

// "[###   ] 10/100, about 9 min left", for the caller to free.
char *progress_line(const Progress *progress, int64_t now_ns);

#endif
