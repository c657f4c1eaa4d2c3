// Readies a source file as the judge would. On failure the tool's own words go to stderr.
#ifndef ARENA_TOOLCHAIN_H
#define ARENA_TOOLCHAIN_H

#include <limits.h>
#include <stdbool.h>

// Compiles to a new file under TMPDIR. If *program is set, the caller removes and frees it.
bool toolchain_compile(const char *source, char **program);

// Checks the syntax, and finds the real python3: a version manager's shim can take 100 ms to start.
bool toolchain_check_python(const char *source, char interpreter[PATH_MAX]);

#endif
