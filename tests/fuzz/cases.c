// The solvers' reader: whatever it takes from plain ASCII, strtoull takes too, as the same numbers.
#include "solve/coin_explain.h"
#include "solve/nim_report.h"
#include "solve/pebbles_case.h"

#include <stdlib.h>
#include <string.h>

static Input input;

static Input *from(const uint8_t *data, size_t size) {
    input_from_bytes(&input, (const char *)data, size, "fuzz");
    return &input;
}

static void compare_with_libc(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size), *next = text;
    if (strspn(text, "0123456789+- \t\r\n") == size) {
        from(data, size);
        for (uint64_t number; input_number(&input, "it", 0, INPUT_LARGEST, &number);)
            if (number != strtoull(next, &next, 10))
                abort();
    }
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    compare_with_libc(data, size);
    nim_report(from(data, size), size % 2 == 0);
    cases_solve(from(data, size), pebbles_case_explain);
    cases_solve(from(data, size), coin_explain_case);
    return 0;
}
