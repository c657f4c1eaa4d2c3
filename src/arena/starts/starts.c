#include "arena/starts/starts.h"

#include "common/rng.h"

#include <inttypes.h>
#include <stdio.h>

// A list's label is a digest and not a path, so that --resume notices an edit.
static bool read_list(Starts *starts, bool (*read)(const char *, GArray *), const char *source) {
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Position));
    bool valid = read(source, list);
    *starts = (Starts){.count = list->len};
    starts->list = (Position *)g_array_free(list, FALSE);
    uint64_t digest = 0;
    for (size_t i = 0; i < starts->count; i++)
        for (int heap = 0; heap < MAX_HEAPS; heap++)
            digest = rng_mix(digest + starts->list[i].heaps[heap] + 1);
    snprintf(starts->label, sizeof starts->label, "list:%zu:%016" PRIx64, starts->count, digest);
    return valid;
}

bool starts_from_heaps(Starts *starts, const char *sizes) {
    return read_list(starts, starts_read_heaps, sizes);
}

bool starts_from_source(Starts *starts, const char *source) {
    *starts = (Starts){.only_lost = strcmp(source, "lost") == 0};
    if (!starts->only_lost && strcmp(source, "random") != 0)
        return read_list(starts, starts_read_file, source);
    g_strlcpy(starts->label, source, sizeof starts->label);
    return true;
}

void starts_from_label(Starts *starts, const char *label) {
    bool is_list = g_str_has_prefix(label, "list:");
    *starts = (Starts){.count = is_list ? g_ascii_strtoull(label + strlen("list:"), NULL, 10) : 0};
    g_strlcpy(starts->label, label, sizeof starts->label);
}

void starts_destroy(Starts *starts) {
    g_free(starts->list);
}

// The number of heaps is uniform, then the total, then the split: each gap between two stones is
// cut with the chance that leaves every choice of cuts equally likely.
static Position random_start(Rng *rng) {
    int count = rng_between(rng, 1, MAX_HEAPS);
    int stones = rng_between(rng, count, MAX_STONES);
    Position start = {0};
    for (int placed = 1; placed < stones; placed++)
        if (rng_between(rng, 1, stones - placed) <= count - 1 - start.count)
            position_add_heap(&start, placed - start.stones);
    position_add_heap(&start, stones - start.stones);
    return start;
}

Position starts_for_game(const Starts *starts, uint64_t seed, int64_t number) {
    uint64_t pair = (uint64_t)(number - 1) / 2;
    if (starts->count > 0)
        return starts->list[pair % starts->count];
    Rng rng = rng_stream(seed, 2 * pair); // even streams: the built-ins draw from the odd ones
    Position start;
    do
        start = random_start(&rng);
    while (starts->only_lost && position_is_won(&start));
    return start;
}
