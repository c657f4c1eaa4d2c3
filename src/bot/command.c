#include "bot/command.h"

#include "common/number.h"
#include "common/protocol.h"

#include <string.h>

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\v' || c == '\f';
}

static inline bool ends_word(char c) {
    return is_blank(c) || command_is_line_end(c);
}

static inline int other_case(char c) {
    return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static inline const char *skip_blanks(const char *at) {
    while (is_blank(*at))
        at++;
    return at;
}

// Steps over the word if it comes next. Unrolled, it compares with constants.
static inline bool take_word(const char **at, const char *word) {
    size_t length = strlen(word);
#pragma GCC unroll 8
    for (size_t i = 0; i < length; i++)
        if ((*at)[i] != word[i] && (*at)[i] != other_case(word[i]))
            return false;
    if (!ends_word((*at)[length]))
        return false;
    *at += length;
    return true;
}

static inline CommandKind take_kind(const char **at) {
    if (take_word(at, WORD_TURN))
        return COMMAND_TURN;
    bool announced = take_word(at, WORD_OPP);
    if (announced)
        *at = skip_blanks(*at);
    if (command_is_line_end(**at))
        return COMMAND_NOTHING;
    if (take_word(at, WORD_OPP_REMOVE))
        return COMMAND_REMOVE;
    if (take_word(at, WORD_OPP_PASS))
        return COMMAND_PASS;
    if (take_word(at, WORD_READY))
        return COMMAND_READY;
    if (take_word(at, WORD_FINISH))
        return COMMAND_FINISH;
    if (announced)
        return COMMAND_NOTHING;
    bool numeric = number_is_digit(**at) || **at == '-' || **at == '+';
    return numeric ? COMMAND_NUMBERS : COMMAND_UNKNOWN;
}

// Steps over one field, whatever it holds.
static inline int take_field(const char **at) {
    const char *next = *at;
    int value = 0;
    for (; number_is_digit(*next) && value <= COMMAND_FIELD_MAX / 10; next++)
        value = value * 10 + (*next - '0');
    for (; !ends_word(*next); next++)
        value = COMMAND_NO_NUMBER;
    *at = next;
    return value;
}

const char *command_parse(const char *line, Command *command) {
    const char *at = skip_blanks(line);
    command->kind = take_kind(&at);
    int count = 0;
    while (!command_is_line_end(*at)) {
        // The usual gap, one space before a digit, needs no loop.
        at = at[0] == ' ' && number_is_digit(at[1]) ? at + 1 : skip_blanks(at);
        if (command_is_line_end(*at))
            break;
        int value = take_field(&at);
        if (count < COMMAND_FIELDS)
            command->fields[count++] = value;
    }
    command->count = count;
    // OPP may carry two clocks. More is likely a move in a form that we guessed wrong.
    if (command->kind == COMMAND_NOTHING && count > 2)
        command->kind = COMMAND_UNKNOWN;
    return at;
}
