// The solvers' reader: whatever it takes from plain ASCII, strtoull takes too, as the same numbers.
#include "common/text.h"
#include "fuzz/as_file.h"
#include "solve/coin_move/report.h"
#include "solve/nim/report.h"
#include "solve/pebbles/report.h"

#include <stdlib.h>
#include <string.h>

static Input input;

static void close_input(void) {
    if (input.file != NULL)
        fclose(input.file);
    input.file = NULL;
}

// Opens it as nimsolve does, so that the decoder is reached too.
static Input *from(const uint8_t *data, size_t size) {
    close_input();
    input = input_start(text_open(as_file(data, size), NULL), "input");
    return &input;
}

static void compare_with_libc(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size), *next = text;
    if (strspn(text, "0123456789+- \t\r\n") == size) {
        from(data, size);
        for (uint64_t number; input_number(&input, "it", 0, INPUT_MAX, &number);)
            if (number != strtoull(next, &next, 10))
                abort();
    }
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    compare_with_libc(data, size);
    nim_report(from(data, size), false, true);
    nim_report(from(data, size), true, false);
    pebbles_report(from(data, size), true);
    coin_report(from(data, size), true);
    close_input(); // LeakSanitizer cannot see into a stream of fopencookie's that is left open
    return 0;
}
