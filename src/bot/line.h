// The words and numbers of a line, in any spacing and letter case. `at` is a cursor into the line.
// The line must have a line end, and no function moves the cursor past it.
#ifndef BOT_LINE_H
#define BOT_LINE_H

#include <stdbool.h>
#include <string.h>

enum {
    FIELD_MAX = 999999999,
    NO_NUMBER = -1, // a field that is missing, malformed, negative or too large
};

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

// Steps over blanks. Returns whether more follows on this line.
static inline bool find_field(const char **at) {
    for (; is_space(**at); ++*at)
        if (is_line_end(**at))
            return false;
    return true;
}

// Steps over the word if it comes next, as a whole field and in either case.
// The loop is unrolled so that each letter is compared with a constant.
static inline bool take_word(const char **at, const char *word) {
    enum { CASE_BIT = 'a' - 'A' };
    size_t length = strlen(word);
#pragma GCC unroll 8
    for (size_t i = 0; i < length; i++)
        if (((*at)[i] | CASE_BIT) != (word[i] | CASE_BIT))
            return false;
    if (!is_space((*at)[length]))
        return false;
    *at += length;
    return true;
}

// Steps over the next field, whatever it holds. Returns its value, or NO_NUMBER.
static inline int take_number(const char **at) {
    if ((*at)[0] == ' ' && is_digit((*at)[1]))
        ++*at; // the usual gap needs no loop
    else if (!find_field(at))
        return NO_NUMBER;
    int value = 0;
    for (; is_digit(**at) && value <= FIELD_MAX / 10; ++*at)
        value = value * 10 + (**at - '0');
    if (is_space(**at))
        return value;
    while (!is_space(**at)) // not a digit, or one digit too many
        ++*at;
    return NO_NUMBER;
}

static inline int count_fields(const char *at) {
    int count = 0;
    for (; find_field(&at); count++)
        take_number(&at);
    return count;
}

#endif
