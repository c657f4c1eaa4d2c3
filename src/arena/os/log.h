// What passed to and from the processes of one game, in the order that the arena saw it.
// It is held in memory, so that no bot is charged for a write to disk.
#ifndef ARENA_OS_LOG_H
#define ARENA_OS_LOG_H

#include <glib.h>
#include <stdbool.h>

enum { LOG_TO_BOT = '>', LOG_FROM_BOT = '<', LOG_STDERR = '!' };

typedef struct Log {
    GString *text;
    const char *writer; // whose line is still open, with `mark`; NULL if none is
    char mark;
} Log;

// Adds a line "writer mark text" for each line of the bytes. Does nothing if the log is NULL.
void log_add(Log *log, const char *writer, char mark, const char *bytes, size_t length);

// Adds a line of the arena's own, marked with #.
void log_note(Log *log, const char *writer, const char *note);

// Writes the log to a file, escaped. It replaces only an earlier log, which it knows by the note on
// the first seat that begins one. Prints the cause of a failure.
bool log_save(const Log *log, const char *path);

#endif
