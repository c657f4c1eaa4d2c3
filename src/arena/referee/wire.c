#include "arena/referee/wire.h"

#include "common/clock.h"
#include "common/number.h"

#include <assert.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

static_assert(TURN_FIELDS <= 8 && TURN_FIELD_MY_TIME != TURN_FIELD_OPPONENT_TIME,
              "the two clocks need two places among the first eight");

char *wire_heaps(char text[WIRE_ROOM], const Position *position) {
    int length = 0;
    text[0] = '\0';
    for (int heap = 0; heap < position->count; heap++)
        length += sprintf(text + length, heap > 0 ? " %d" : "%d", position->heaps[heap]);
    return text;
}

size_t wire_opening(char *text, const Position *start, bool first) {
    char sizes[WIRE_ROOM];
    return (size_t)sprintf(text, "%d\n%s\n" WORD_READY " %s\n", start->count,
                           wire_heaps(sizes, start), first ? WORD_FIRST : WORD_SECOND);
}

size_t wire_turn(char *text, const Move *last, int64_t my_ns, int64_t opponent_ns) {
    // If the judge's clocks turn out to stand further right, the fields before them are 0.
    int64_t fields[TURN_FIELDS] = {0};
    fields[TURN_FIELD_MY_TIME] = my_ns / NS_PER_MS;
    fields[TURN_FIELD_OPPONENT_TIME] = opponent_ns / NS_PER_MS;
    int length = 0;
    if (last != NULL)
        length = sprintf(text, WORD_OPP "\n" WORD_OPP_REMOVE " %d %d %" PRId64 "\n", last->heap + 1,
                         last->take, opponent_ns / NS_PER_MS);
    length += sprintf(text + length, WORD_TURN);
    for (int i = 0; i < TURN_FIELDS; i++)
        length += sprintf(text + length, " %" PRId64, fields[i]);
    length += sprintf(text + length, "\n");
    return (size_t)length;
}

// An integer as printf writes one. One that is negative or huge is well formed, and illegal.
static bool read_integer(const char *text, const char *end, int *value) {
    bool negative = text < end && *text == '-';
    if (negative)
        text++;
    if (text == end || (*text == '0' && (negative || end - text > 1)))
        return false;
    for (const char *at = text; at < end; at++)
        if (!number_is_digit(*at))
            return false;
    uint64_t size = INT_MAX - 1;
    number_parse(text, (size_t)(end - text), size, &size);
    *value = negative ? -(int)size : (int)size;
    return true;
}

bool wire_read_move(const char *line, size_t length, Move *move) {
    size_t word = strlen(REPLY_MOVE);
    if (length < word || memcmp(line, REPLY_MOVE, word) != 0)
        return false;
    const char *space = memchr(line + word, ' ', length - word);
    int heap_number;
    if (space == NULL || !read_integer(line + word, space, &heap_number))
        return false;
    move->heap = heap_number - 1;
    return read_integer(space + 1, line + length, &move->take);
}
