// One line from the judge, as a kind and its numbers. Tolerant: any spacing, any letter case.
#ifndef BOT_COMMAND_H
#define BOT_COMMAND_H

#include "nim/position.h"

#include <stdbool.h>

typedef enum {
    COMMAND_NOTHING, // a blank line, or OPP alone: the line after it says all there is to say
    COMMAND_NUMBERS, // no word in front: the number of heaps, or their sizes
    COMMAND_READY,
    COMMAND_TURN,
    COMMAND_REMOVE,
    COMMAND_PASS,
    COMMAND_FINISH,
    COMMAND_UNKNOWN,
} CommandKind;

enum {
    COMMAND_FIELDS = MAX_HEAPS + 1, // one more than any line needs, to tell that there are too many
    COMMAND_FIELD_MAX = 999999999,
    COMMAND_NO_NUMBER = -1, // a field that is missing, malformed, negative or too large
};

typedef struct {
    CommandKind kind;
    int count;
    int fields[COMMAND_FIELDS];
} Command;

static inline bool command_is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static inline int command_field(const Command *command, int index) {
    return index < command->count ? command->fields[index] : (int)COMMAND_NO_NUMBER;
}

// Parses a line, which must have its line end, and returns the address of that line end.
const char *command_parse(const char *line, Command *command);

#endif
