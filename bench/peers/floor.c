// The floor: the least that any bot can do. It reads, and writes a fixed reply, which is legal for
// 50 turns from 50 50 against best play. It counts on each message arriving in one read.
#ifdef NO_LIBC
#include "no_libc.h"
#else
#include <unistd.h>
#endif

int main(void) {
    char bytes[256];
    if (read(0, bytes, sizeof bytes) <= 0 || write(1, "OK\n", 3) < 0)
        return 1;
    while (read(0, bytes, sizeof bytes) > 0 && bytes[0] != 'F')
        if (write(1, "REMOVE 1 1\n", 11) < 0)
            return 1;
    return 0;
}
