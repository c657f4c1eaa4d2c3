// One game as one line of JSON. The format is in ../README.md, and every later version must read
// it.
#ifndef ARENA_RECORD_RECORD_H
#define ARENA_RECORD_RECORD_H

#include "arena/os/text_file.h"
#include "arena/referee/plan.h"

#include <jansson.h>

enum { RECORD_VERSION = 1 };

// A line that was read. Start with all zero, and destroy it at the end.
typedef struct {
    json_t *json;
    Game game;
    const char *names[SEATS]; // until the next line is read
    GameSettings settings;    // the judge's, as far as the line has none
    int64_t games_planned;    // 0 if unknown
    int jobs;                 // 0 if unknown
    int64_t end;              // the offset just past its closing brace
    bool torn;                // the file ends in part of a line
} RecordLine;

// A name as JSON, escaped if it is not UTF-8.
json_t *record_name(const char *name);

json_t *record_heaps(const Position *position);

// Its "cause", and its "stdout" and "stderr" with C escapes, so that any bytes make printable text.
json_t *record_forfeit(const Forfeit *forfeit);

// A line without its newline, to be freed; NULL if memory ran out. The plan must have its bots.
char *record_encode(const Plan *plan, const Game *game);

// Reads the next game, and checks it against the rules. Returns false at the end of the file, at a
// torn last line, and after an error, which sets the text's `failed`.
bool record_next(TextFile *text, RecordLine *line);
void record_line_destroy(RecordLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RecordLine, record_line_destroy)

// Fills an empty plan with the bots and settings of the run that the line is from.
bool record_read_plan(const RecordLine *line, Plan *plan);

// Whether the plan would have played the line's game: with the same settings, start and bots, whose
// files are unchanged. If not, prints the first difference.
bool record_check(TextFile *text, const RecordLine *line, const Plan *plan);

#endif
