// The text of every move, in two halves, so that a reply is two fixed-size copies.
// Whole replies would take four more pages, and each page costs start-up time.
#ifndef BOT_REPLY_TABLE_H
#define BOT_REPLY_TABLE_H

#include "common/protocol.h"
#include "nim/position.h"

#include <string.h>

typedef struct {
    char text[sizeof REPLY_MOVE "100\n" + 3]; // the 3 pads a half to 16 bytes, one quick copy
    uint8_t length;
} ReplyHalf;

typedef struct {
    ReplyHalf heaps[MAX_HEAPS];      // "REMOVE 3 "
    ReplyHalf takes[MAX_STONES + 1]; // "17\n"
} ReplyTable;

enum { REPLY_ROOM = 2 * sizeof(ReplyHalf) };

// Writes the word, the number and the end. snprintf would have to be paged in at start-up.
static inline void reply_half_fill(ReplyHalf *half, const char *word, int number, char end) {
    memset(half, 0, sizeof *half);
    while (*word != '\0')
        half->text[half->length++] = *word++;
    if (number >= 100)
        half->text[half->length++] = (char)('0' + number / 100);
    if (number >= 10)
        half->text[half->length++] = (char)('0' + number / 10 % 10);
    half->text[half->length++] = (char)('0' + number % 10);
    half->text[half->length++] = end;
}

static inline void reply_table_fill(ReplyTable *table) {
    for (int heap = 0; heap < MAX_HEAPS; heap++)
        reply_half_fill(&table->heaps[heap], REPLY_MOVE, heap + 1, ' ');
    for (int take = 1; take <= MAX_STONES; take++)
        reply_half_fill(&table->takes[take], "", take, '\n');
}

// Writes the move's line, without a NUL, and returns its length. Each half is copied whole, padding
// and all, and the second overwrites the padding of the first.
static inline size_t reply_table_copy(const ReplyTable *table, Move move, char line[REPLY_ROOM]) {
    const ReplyHalf *heap = &table->heaps[move.heap];
    const ReplyHalf *take = &table->takes[move.take];
    memcpy(line, heap, sizeof *heap);
    memcpy(line + heap->length, take, sizeof *take);
    return (size_t)heap->length + take->length;
}

#endif
