// Shows the parts of a game in a terminal.
#ifndef ARENA_REFEREE_DRAW_H
#define ARENA_REFEREE_DRAW_H

#include "arena/referee/game.h"

enum { WIDEST_IN_QUOTES = 300 };

// One row a heap, one `o` a stone. Those that `move` takes, if it is not NULL, are an `x`.
void draw_heaps(FILE *file, const Position *position, const Move *move);

// What the bot wrote on each stream, if anything, indented and escaped. Unless `whole`, a long
// stderr shows only its ends: a sanitizer names the cause first, and a traceback last.
void draw_streams(FILE *file, const Forfeit *forfeit, bool whole);

// The last line that is not blank, which is where a traceback names the error. Returns `text`.
const char *escape_last_line(char *text, size_t room, const Stream *stream);

#endif
