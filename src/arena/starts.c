#include "arena/starts.h"

#include "arena/escape.h"
#include "arena/start_line.h"
#include "common/rng.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool append(Starts *starts, const Position *start) {
    bool full = (starts->count & (starts->count - 1)) == 0; // it doubles at each power of two
    if (full) {
        Position *list = reallocarray(starts->list, 2 * starts->count + 1, sizeof *list);
        if (list == NULL)
            return program_error("out of memory");
        starts->list = list;
    }
    starts->list[starts->count++] = *start;
    return true;
}

// The starts themselves and not a path, so that --resume notices an edited file.
static void label_list(Starts *starts) {
    uint64_t digest = 0;
    for (size_t i = 0; i < starts->count; i++)
        for (int heap = 0; heap < MAX_HEAPS; heap++)
            digest = rng_mix(digest + starts->list[i].heaps[heap] + 1);
    snprintf(starts->label, sizeof starts->label, "list:%zu:%016" PRIx64, starts->count, digest);
}

bool starts_from_heaps(Starts *starts, const char *sizes) {
    *starts = (Starts){0};
    char *line = strdup(sizes);
    Position start = {0};
    const char *cause =
        line != NULL ? start_line_parse(line, &start, &(StartContext){0}) : "out of memory";
    free(line);
    if (cause != NULL || start.count == 0)
        return program_error("--heaps '%s': %s", sizes, cause != NULL ? cause : "no heaps");
    bool appended = append(starts, &start);
    label_list(starts);
    return appended;
}

static bool skip_header(TextFile *text, const char *shown) {
    if (start_line_has_other_column(text->line))
        return text_error(text, "\"%s\": every column must be a heap", shown);
    program_say("%s: line %" PRId64 ": took \"%s\" for a header, and every column for a heap",
                text->name, text->number, shown);
    return true;
}

bool starts_from_text(Starts *starts, TextFile *text) {
    *starts = (Starts){0};
    StartContext context = {0};
    while (text_next_line(text)) {
        char shown[80];
        escape_text(shown, sizeof shown, text->line);
        Position start;
        const char *cause = start_line_parse(text->line, &start, &context);
        if (cause == NULL && start.count == 0)
            continue;
        if (cause != NULL && !(starts->count == 0 && start_line_is_header(text->line)))
            return text_error(text, "\"%s\": %s", shown, cause);
        if (cause != NULL ? !skip_header(text, shown) : !append(starts, &start))
            return false;
    }
    label_list(starts);
    return !text->failed && (starts->count > 0 || program_error("%s holds no start", text->name));
}

bool starts_from_source(Starts *starts, const char *source) {
    *starts = (Starts){.only_lost = strcmp(source, "lost") == 0};
    if (starts->only_lost || strcmp(source, "random") == 0) {
        snprintf(starts->label, sizeof starts->label, "%s", source);
        return true;
    }
    TextFile text;
    bool read = text_file_open(&text, source) && starts_from_text(starts, &text);
    text_close(&text);
    return read;
}

void starts_destroy(Starts *starts) {
    free(starts->list);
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
