#include "arena/referee/starts.h"

#include "arena/os/text_file.h"
#include "arena/referee/start_line.h"
#include "common/escape.h"
#include "common/rng.h"

#include <inttypes.h>

// Takes over the list. Its label is a digest and not a path, so that --resume notices an edit.
static void take_list(Starts *starts, GArray *list) {
    *starts = (Starts){.count = list->len};
    starts->list = (Position *)g_array_free(list, FALSE);
    uint64_t digest = 0;
    for (size_t i = 0; i < starts->count; i++)
        for (int heap = 0; heap < MAX_HEAPS; heap++)
            digest = rng_mix(digest + starts->list[i].heaps[heap] + 1);
    snprintf(starts->label, sizeof starts->label, "list:%zu:%016" PRIx64, starts->count, digest);
}

bool starts_from_heaps(Starts *starts, const char *sizes) {
    g_autofree char *line = text_to_plain(sizes);
    Position start;
    const char *cause = start_line_parse(line, &start, &(StartContext){0});
    take_list(starts, g_array_append_val(g_array_new(FALSE, FALSE, sizeof start), start));
    return (cause == NULL && start.count > 0) ||
           program_error("--heaps '%s': %s", sizes, cause != NULL ? cause : "no heaps");
}

static void read_line(TextFile *text, StartContext *context, GArray *list) {
    char shown[80];
    escape_text(shown, sizeof shown, text->line->str);
    g_autofree char *line = text_to_plain(text->line->str);
    Position start;
    const char *cause = start_line_parse(line, &start, context);
    if (cause == NULL)
        g_array_append_vals(list, &start, start.count > 0);
    else if (list->len > 0 || !start_line_is_header(line))
        text_file_error(text, "\"%s\": %s", shown, cause);
    else if (start_line_has_other_column(line))
        text_file_error(text, "\"%s\": every column must be a heap", shown);
    else
        program_say("%s: line %" PRId64 ": took \"%s\" for a header, and every column for a heap",
                    text->name, text->number, shown);
}

bool starts_from_source(Starts *starts, const char *source) {
    *starts = (Starts){.only_lost = strcmp(source, "lost") == 0};
    if (starts->only_lost || strcmp(source, "random") == 0) {
        g_strlcpy(starts->label, source, sizeof starts->label);
        return true;
    }
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Position));
    StartContext context = {0};
    TextFile text;
    for (text_file_open(&text, source); text_file_next_line(&text);)
        read_line(&text, &context, list);
    text_file_close(&text);
    take_list(starts, list);
    return !text.failed && (starts->count > 0 || program_error("%s holds no start", source));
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
