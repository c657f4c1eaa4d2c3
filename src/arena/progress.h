// A progress bar on stderr, if that is a terminal. All zero shows nothing.
#ifndef ARENA_PROGRESS_H
#define ARENA_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool visible;
    int64_t next_ns;
} Progress;

void progress_start(Progress *progress);
void progress_show(Progress *progress, int64_t done, int64_t total);
void progress_end(const Progress *progress);

#endif
