// What every program here agrees on: exit codes, the form of an error, --help and --version.
#ifndef COMMON_PROGRAM_H
#define COMMON_PROGRAM_H

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum {
    STATUS_OK = 0,
    STATUS_FAILED = 1, // the program did its job, and the answer is no
    STATUS_ERROR = 2,  // bad usage, bad input, or a failed read or write
};

// Names the program in what follows, and makes a closed pipe a failed write like any other.
// The name must outlive every later call.
void program_init(const char *name);

// Prints "name: message" on stderr, as one line in one write, with control bytes escaped.
// Returns false, for `return program_error(...)`.
PRINTF_LIKE(1) bool program_error(const char *format, ...);

// The same, for a note.
#define program_say(...) ((void)program_error(__VA_ARGS__))

// If -h, --help or --version comes before any "--", prints the answer on stdout and returns true.
bool program_answer_flags(char **argv, const char *usage);

// Flushes stdout. Returns the status, or STATUS_ERROR with a message if any output was lost.
int program_finish(int status);

#endif
