// The reader of records: whatever it accepts can be counted, and written again.
#include "arena/record/record.h"
#include "arena/report/stats.h"
#include "fuzz/as_file.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Stats stats;
    TextFile text;
    RecordLine line = {0};
    text_file_open(&text, as_file(data, size));
    while (record_next(&text, &line)) {
        stats_add(&stats, &line.game);
        char *encoded = record_encode(&line.game, line.names, json_null());
        if (encoded == NULL)
            abort();
        free(encoded);
    }
    record_line_destroy(&line);
    text_file_close(&text);
    return 0;
}
