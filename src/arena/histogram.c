#include "arena/histogram.h"

// A duration keeps its top eight bits, and the number of bits dropped picks the row.
void histogram_add(Histogram *histogram, int64_t ns) {
    int dropped = 0;
    while (ns >> dropped >= 2 * HISTOGRAM_STEPS)
        dropped++;
    histogram->buckets[dropped * HISTOGRAM_STEPS + (ns >> dropped)]++;
    if (histogram->count++ == 0 || ns < histogram->min_ns)
        histogram->min_ns = ns;
    if (ns > histogram->max_ns)
        histogram->max_ns = ns;
}

static int64_t bucket_middle(int bucket) {
    int dropped = bucket < HISTOGRAM_STEPS ? 0 : bucket / HISTOGRAM_STEPS - 1;
    int64_t width = INT64_C(1) << dropped;
    return (bucket - dropped * HISTOGRAM_STEPS) * width + width / 2;
}

int64_t histogram_percentile(const Histogram *histogram, int percent) {
    int64_t rank = (histogram->count * percent + 99) / 100;
    if (rank >= histogram->count)
        return histogram->max_ns;
    int bucket = 0;
    for (int64_t seen = histogram->buckets[0]; seen < rank; seen += histogram->buckets[bucket])
        bucket++;
    int64_t ns = bucket_middle(bucket);
    return ns < histogram->min_ns   ? histogram->min_ns
           : ns > histogram->max_ns ? histogram->max_ns
                                    : ns;
}
