// The reader of records: whatever it accepts can be tallied, and written again.
#include "arena/record.h"
#include "arena/tally.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Tally tally;
    TextFile text;
    RecordLine line = {0};
    text_adopt(&text, fmemopen((void *)data, size, "r"), "record");
    while (record_next(&text, &line)) {
        tally_add(&tally, &line.game);
        char *encoded = record_encode(&line.game, line.names, json_null());
        if (encoded == NULL)
            abort();
        free(encoded);
    }
    record_line_destroy(&line);
    text_close(&text);
    return 0;
}
