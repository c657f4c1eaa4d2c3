// What every suite includes: cmocka, and a way to run commands as a user would.
#ifndef SUPPORT_TESTING_H
#define SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

#include <cmocka.h>

#include "common/program.h"
#include "nim/position.h"

// cmocka 2 deprecates assert_in_range, and cmocka 1.1 lacks its successor.
#ifdef assert_int_in_range
#undef assert_in_range
#define assert_in_range assert_int_in_range
#endif

#define NIMSOLVE BUILD "/nimsolve"

#define COUNT(array) (sizeof(array) / sizeof *(array))

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (strstr(text, part) == NULL)                                                            \
            fail_msg("expected \"%s\" in:\n%s", part, text);                                       \
    } while (0)

#define assert_lacks(text, part)                                                                   \
    do {                                                                                           \
        if (strstr(text, part) != NULL)                                                            \
            fail_msg("did not expect \"%s\" in:\n%s", part, text);                                 \
    } while (0)

#define assert_status(result, expected)                                                            \
    do {                                                                                           \
        const Run *run_ = (result);                                                                \
        if (run_->status != (expected))                                                            \
            fail_msg("status %d, not %d:\n%s%s", run_->status, expected, run_->out, run_->err);    \
    } while (0)

// Success, with exactly this on stdout.
#define assert_output(result, expected)                                                            \
    do {                                                                                           \
        const Run *passed_ = (result);                                                             \
        assert_status(passed_, 0);                                                                 \
        assert_string_equal(passed_->out, expected);                                               \
    } while (0)

// The form of an error that all programs share: exit 2, and the cause on stderr.
#define assert_error(result, cause)                                                                \
    do {                                                                                           \
        const Run *failed_ = (result);                                                             \
        assert_status(failed_, 2);                                                                 \
        assert_contains(failed_->err, cause);                                                      \
    } while (0)

typedef struct {
    int status;
    char out[1 << 16], err[1 << 14];
} Run;

// Runs a shell command from the top of the checkout, with $T naming the suite's scratch folder.
// The result holds until the next call.
PRINTF_LIKE(1) const Run *run(const char *format, ...);

// As run, for a single command in the background. The id is the command's own.
PRINTF_LIKE(1) pid_t run_in_background(const char *format, ...);
const Run *await_exit(pid_t pid);

// The path of a file in $T. Holds until the next call.
const char *scratch(const char *name);

// Writes a file in $T, and returns its path as scratch does.
const char *scratch_write(const char *name, const void *bytes, size_t length);
const char *scratch_text(const char *name, const char *text);

// The text of a file in $T, which must exist. Holds until the next call.
const char *scratch_read(const char *name);

int count_of(const char *text, const char *part);

// From sizes such as "3 1 4".
Position position_of(const char *sizes);

#endif
