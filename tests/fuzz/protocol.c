// The bot's reader: no input may crash it, depend on how it is split, or draw a malformed reply.
#include "support/driver.h"

#include <stdlib.h>

static bool replies_are_well_formed(const char *out) {
    while (*out != '\0') {
        if (strncmp(out, "REMOVE ", 7) == 0) {
            char *end;
            long heap = strtol(out + 7, &end, 10);
            long take = strtol(end, &end, 10);
            if (heap < 1 || heap > MAX_HEAPS || take < 1 || take > MAX_STONES || *end != '\n')
                return false;
        } else if (strncmp(out, "OK\n", 3) != 0 && strncmp(out, "PASS\n", 5) != 0) {
            return false;
        }
        out = strchr(out, '\n') + 1;
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Outcome whole, split;
    drive_game((const char *)data, size, SIZE_MAX, &whole);
    drive_game((const char *)data, size, 1 + size % 7, &split);
    if (!outcomes_agree(&whole, &split) || !replies_are_well_formed(whole.out))
        abort();
    return 0;
}
