// The text of every move, in two halves, so that a reply is two fixed-size copies.
// Whole replies would take four more pages, and each page costs start-up time.
#ifndef BOT_REPLY_TABLE_H
#define BOT_REPLY_TABLE_H

#include "common/protocol.h"
#include "nim/position.h"

#include <stddef.h>
#include <string.h>

typedef struct {
    char text[sizeof REPLY_MOVE "100\n" + 3]; // room for the word and one number, then padding
    uint8_t length;
} ReplyHalf;

typedef struct {
    ReplyHalf heaps[MAX_HEAPS];      // "REMOVE 3 "
    ReplyHalf takes[MAX_STONES + 1]; // "17\n"
} ReplyTable;

enum { REPLY_ROOM = 2 * sizeof(ReplyHalf) };

void reply_table_fill(ReplyTable *table);

// Writes the move's line, without a NUL, and returns its length.
static inline size_t reply_table_copy(const ReplyTable *table, Move move, char line[REPLY_ROOM]) {
    const ReplyHalf *heap = &table->heaps[move.heap];
    const ReplyHalf *take = &table->takes[move.take];
    memcpy(line, heap, sizeof *heap);
    memcpy(line + heap->length, take, sizeof *take);
    return (size_t)heap->length + take->length;
}

#endif
