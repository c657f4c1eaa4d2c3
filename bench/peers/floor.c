// The floor: the least that any bot can do. It reads, and writes a fixed reply, which is legal for
// 50 turns from 50 50 against best play. It counts on each message arriving in one read.
#include "common/protocol.h"

#ifdef NO_LIBC
#include "no_libc.h"
#else
#include <unistd.h>
#endif

#include <stdbool.h>

static bool is_finish(const char *message) {
    for (const char *word = WORD_FINISH; *word != '\0'; word++)
        if (*message++ != *word)
            return false;
    return true;
}

int main(void) {
    static const char READY[] = REPLY_READY "\n", MOVE[] = REPLY_MOVE "1 1\n";
    static char message[256];
    if (read(0, message, sizeof message) <= 0 || write(1, READY, sizeof READY - 1) < 0)
        return 1;
    while (read(0, message, sizeof message) > 0 && !is_finish(message))
        if (write(1, MOVE, sizeof MOVE - 1) < 0)
            return 1;
    return 0;
}
