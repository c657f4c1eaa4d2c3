// The reader of starts files: whatever it accepts is within the limits, and reads back the same.
#include "arena/starts/starts.h"
#include "arena/referee/wire.h"
#include "fuzz/as_file.h"

#include <stdlib.h>
#include <string.h>

static void check_start(const Position *start) {
    char sizes[WIRE_ROOM];
    Starts again;
    if (!starts_from_heaps(&again, wire_heaps(sizes, start)) ||
        memcmp(again.list, start, sizeof *start) != 0)
        abort();
    starts_destroy(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Starts starts;
    if (starts_from_source(&starts, as_file(data, size)))
        for (size_t i = 0; i < starts.count; i++)
            check_start(&starts.list[i]);
    starts_destroy(&starts);
    return 0;
}
