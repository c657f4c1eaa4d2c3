// One game as one line of JSON. The format is in README.md, and every later version must read it.
#ifndef ARENA_RECORD_RECORD_H
#define ARENA_RECORD_RECORD_H

#include "arena/os/text_file.h"
#include "arena/referee/game.h"

#include <jansson.h>

enum { RECORD_VERSION = 1 };

// A line that was read. Start with all zero, and destroy it at the end.
typedef struct {
    json_t *json;
    Game game;
    const char *names[SEATS]; // these two last until the next line is read
    json_t *settings;         // NULL if the line has none
    bool torn;                // the file ends in part of a line, at the text's `offset`
} RecordLine;

// A name as JSON, escaped if it is not UTF-8.
json_t *record_name(const char *name);

json_t *record_forfeit(const Forfeit *forfeit);

// A line without its newline, for the caller to free; NULL if memory ran out.
char *record_encode(const Game *game, const char *const names[SEATS], json_t *settings);

// Reads the next game, and checks it against the rules. Returns false at the end of the file, at a
// torn last line, and after an error, which sets the text's `failed`.
bool record_next(TextFile *text, RecordLine *line);
void record_line_destroy(RecordLine *line);

#endif
