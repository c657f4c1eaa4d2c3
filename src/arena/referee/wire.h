// The judge's side of the protocol: its exact bytes, and a strict reader of replies.
// It shares no code with the bot's tolerant reader, so that it cannot share a mistake.
#ifndef ARENA_REFEREE_WIRE_H
#define ARENA_REFEREE_WIRE_H

#include "common/protocol.h"
#include "nim/position.h"

#include <glib.h>

enum { WIRE_ROOM = 256, TURN_FIELDS = 1 + MAX(TURN_FIELD_MY_TIME, TURN_FIELD_OPPONENT_TIME) };

// Writes "3 1 4", and returns `text`.
char *wire_heaps(char text[WIRE_ROOM], const Position *position);

// Each writes into `text`, which has WIRE_ROOM bytes, and returns the length.
size_t wire_opening(char *text, const Position *start, bool first);

// `last` is the opponent's move, or NULL on the game's first turn.
size_t wire_turn(char *text, const Move *last, int64_t my_ns, int64_t opponent_ns);

// Whether the line has the form of a move, legal or not.
bool wire_read_move(const char *line, size_t length, Move *move);

#endif
