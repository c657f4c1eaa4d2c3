// The reader of starts files: whatever it accepts is within the limits, and reads back the same.
#include "arena/starts.h"
#include "arena/draw.h"
#include "arena/start_line.h"

#include <stdlib.h>
#include <string.h>

static void check_start(const Position *start) {
    char sizes[DRAW_SIZES_ROOM];
    Position again;
    if (start->count == 0 ||
        start_line_parse(draw_sizes(sizes, start), &again, &(StartContext){0}) != NULL ||
        memcmp(&again, start, sizeof again) != 0)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    TextFile text;
    Starts starts = {0};
    if (text_adopt(&text, fmemopen((void *)data, size, "r"), "starts") &&
        starts_from_text(&starts, &text))
        for (size_t i = 0; i < starts.count; i++)
            check_start(&starts.list[i]);
    starts_destroy(&starts);
    text_close(&text);
    return 0;
}
