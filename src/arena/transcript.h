// A sample game typed from the judge's page: "> " before the judge's lines, "< " before the bot's.
#ifndef ARENA_TRANSCRIPT_H
#define ARENA_TRANSCRIPT_H

#include "arena/dialog.h"
#include "arena/text_file.h"

enum { TRANSCRIPT_MAX_LINES = 2000 };

typedef struct {
    size_t count;
    int replies;
    Cue script[TRANSCRIPT_MAX_LINES + 2]; // then a silence, and the end
    int64_t line_numbers[TRANSCRIPT_MAX_LINES];
} Transcript;

// Prints the cause of a failure. Destroy the transcript either way.
bool transcript_read(Transcript *transcript, TextFile *text);
void transcript_destroy(Transcript *transcript);

#endif
