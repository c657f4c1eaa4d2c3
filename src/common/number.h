// Checked decimal integers. Unlike strtoull, these take no sign, space or base prefix.
#ifndef COMMON_NUMBER_H
#define COMMON_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool number_is_digit(int c) {
    return c >= '0' && c <= '9';
}

// Whether the text is digits alone and at most max. Only then is the value set.
static inline bool number_parse(const char *text, size_t length, uint64_t max, uint64_t *value) {
    if (length == 0)
        return false;
    uint64_t parsed = 0;
    for (size_t i = 0; i < length; i++) {
        uint64_t digit = (uint64_t)(text[i] - '0');
        if (!number_is_digit(text[i]) || digit > max || parsed > (max - digit) / 10)
            return false;
        parsed = parsed * 10 + digit;
    }
    *value = parsed;
    return true;
}

#endif
