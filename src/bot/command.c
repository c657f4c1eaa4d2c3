#include "bot/command.h"

#include "common/number.h"
#include "common/protocol.h"

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\v' || c == '\f';
}

static inline bool ends_word(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline int upper_case(char c) {
    return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
}

static inline const char *skip_blanks(const char *at) {
    while (is_blank(*at))
        at++;
    return at;
}

// Steps over the word, and the blanks after it, if it comes next.
static inline bool take_word(const char **at, const char *word) {
    const char *next = *at;
    for (; *word != '\0'; word++, next++)
        if (*next != *word && upper_case(*next) != upper_case(*word))
            return false;
    if (!ends_word(*next))
        return false;
    *at = skip_blanks(next);
    return true;
}

static inline CommandKind take_kind(const char **at) {
    if (take_word(at, WORD_TURN))
        return COMMAND_TURN;
    bool announced = take_word(at, WORD_OPP);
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

// Steps over one field, whatever it holds, and the blanks after it.
static inline int take_field(const char **at) {
    const char *next = *at;
    int value = 0;
    for (; number_is_digit(*next) && value <= COMMAND_FIELD_MAX / 10; next++)
        value = value * 10 + (*next - '0');
    for (; !ends_word(*next); next++)
        value = COMMAND_NO_NUMBER;
    *at = skip_blanks(next);
    return value;
}

const char *command_parse(const char *line, Command *command) {
    const char *at = skip_blanks(line);
    command->kind = take_kind(&at);
    int count = 0;
    while (!command_is_line_end(*at)) {
        int value = take_field(&at);
        if (count < COMMAND_FIELDS)
            command->fields[count++] = value;
    }
    command->count = count;
    return at;
}
