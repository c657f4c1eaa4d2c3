// Durations in fixed memory, however many. A percentile is within 0.4% of the true one.
#ifndef ARENA_HISTOGRAM_H
#define ARENA_HISTOGRAM_H

#include <stdint.h>

enum { HISTOGRAM_STEPS = 128, HISTOGRAM_DOUBLINGS = 57 };

// All zero is empty.
typedef struct {
    int64_t count, min_ns, max_ns;
    int64_t buckets[HISTOGRAM_STEPS * HISTOGRAM_DOUBLINGS];
} Histogram;

// The duration must not be negative.
void histogram_add(Histogram *histogram, int64_t ns);

// By nearest rank; 0 if empty.
int64_t histogram_percentile(const Histogram *histogram, int percent);

#endif
