#include "solve/input.h"

#include "common/number.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { INPUT_SHOWN_BYTES = 40 };

static void input_start(Input *input, const char *name) {
    input->name = name;
    input->unit = "case";
    input->unit_number = 0;
    input->number_line = input->line = 1;
    input->ahead = ' ';
}

void input_from_fd(Input *input, int fd, const char *name) {
    source_from_fd(&input->source, fd);
    input_start(input, name);
}

void input_from_bytes(Input *input, const char *bytes, size_t length, const char *name) {
    source_from_bytes(&input->source, bytes, length);
    input_start(input, name);
}

bool input_error(const Input *input, const char *format, ...) {
    fflush(stdout); // the answers so far come first
    if (input->source.error != 0)
        return program_error("cannot read %s: %s", input->name, strerror(input->source.error));
    char cause[256], unit[64] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (input->unit_number > 0)
        snprintf(unit, sizeof unit, "%s %" PRIu64 ": ", input->unit, input->unit_number);
    if (input->name == NULL)
        return program_error("%s%s", unit, cause);
    return program_error("%s: line %" PRIu64 ": %s%s", input->name, input->number_line, unit,
                         cause);
}

// Web pages and editors leave the wide and invisible ones. They look like spaces, so they count.
static inline bool input_is_blank(int c) {
    enum { DOS_END = 0x1A, NO_BREAK = 0xA0, IDEOGRAPHIC = 0x3000, BYTE_ORDER_MARK = 0xFEFF };
    return c == ' ' || c == '\t' || c == '\v' || c == '\f' || c == DOS_END || c == NO_BREAK ||
           c == IDEOGRAPHIC || c == BYTE_ORDER_MARK;
}

static inline bool input_ends_line(int c) {
    return c == '\n' || c == '\r' || c == SOURCE_END;
}

bool input_line_has_more(Input *input) {
    while (input_is_blank(input->ahead))
        input->ahead = source_next(&input->source);
    return !input_ends_line(input->ahead);
}

bool input_has_more(Input *input) {
    while (!input_line_has_more(input)) {
        if (input->ahead == SOURCE_END)
            return false;
        int line_end = input->ahead;
        input->line++;
        input->ahead = source_next(&input->source);
        if (line_end == '\r' && input->ahead == '\n')
            input->ahead = source_next(&input->source);
    }
    return true;
}

static inline bool input_ends_word(int c) {
    return input_is_blank(c) || input_ends_line(c);
}

// Adds the rest of the word to `shown`, cut short if long, with all but plain ASCII spelled out.
static void input_show_word(Input *input, char *shown) {
    size_t length = strlen(shown);
    for (int c = input->ahead; c >= 0 && !input_ends_word(c); c = source_next(&input->source)) {
        if (length >= INPUT_SHOWN_BYTES) {
            memcpy(shown + length, "...", sizeof "...");
            return;
        }
        length += (size_t)snprintf(shown + length, INPUT_SHOWN_BYTES,
                                   c > ' ' && c <= '~' ? "%c" : "<U+%04X>", c);
    }
}

static bool input_refuse(Input *input, const char *what, uint64_t min, uint64_t max, char *shown) {
    input_show_word(input, shown);
    char limit[24] = "10^18";
    if (max != INPUT_LARGEST)
        snprintf(limit, sizeof limit, "%" PRIu64, max);
    bool punctuated = strpbrk(shown, ",;") != NULL;
    return input_error(input, "%s must be a whole number from %" PRIu64 " to %s, not '%s'%s", what,
                       min, limit, shown,
                       punctuated ? "; use digits alone, with spaces between numbers" : "");
}

bool input_number(Input *input, const char *what, uint64_t min, uint64_t max, uint64_t *value) {
    if (!input_has_more(input))
        return input_error(input, "%s is missing: the input ends here", what);
    input->number_line = input->line;
    bool plus = input->ahead == '+';
    int c = plus ? source_next(&input->source) : input->ahead;
    bool has_digits = number_is_digit(c);
    uint64_t number = 0;
    // Ten times the largest, plus a digit, still fits in 64 bits.
    for (; number_is_digit(c) && number <= INPUT_LARGEST; c = source_next(&input->source))
        number = number * 10 + (uint64_t)(c - '0');
    input->ahead = c;
    if (has_digits && input_ends_word(c) && number >= min && number <= max) {
        *value = number;
        return true;
    }
    char shown[2 * INPUT_SHOWN_BYTES];
    snprintf(shown, sizeof shown, "%s%.*" PRIu64, plus ? "+" : "", has_digits ? 1 : 0, number);
    return input_refuse(input, what, min, max, shown);
}
