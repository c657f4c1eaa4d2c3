#include "solve/input.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

#ifdef _WIN32
#define getc_unlocked _getc_nolock
#endif

bool input_error(Input *input, const char *format, ...) {
    if (input->error[0] != '\0')
        return false;
    if (input->item > 0)
        snprintf(input->error, sizeof input->error, "%s %" PRIu64 ": ", input->item_name,
                 input->item);
    size_t used = strlen(input->error);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(input->error + used, sizeof input->error - used, format, arguments);
    va_end(arguments);
    return false;
}

// Takes these bytes if they come next.
static bool input_take(FILE *file, const char *bytes) {
    int c = getc(file);
    if (c == (unsigned char)bytes[0] && (bytes[1] == '\0' || input_take(file, bytes + 1)))
        return true;
    ungetc(c, file);
    return false;
}

// The character that begins with byte c. Editors and web pages leave no-break and ideographic
// spaces, byte order marks and DOS's end mark; all count as spaces.
__attribute__((cold)) static int input_character(Input *input, int c) {
    FILE *file = input->file;
    if (c == EOF && ferror(file))
        input_error(input, "cannot read: %s", strerror(errno));
    if (c != EOF && input->encoding != INPUT_BYTES) {
        int second = getc(file) & 0xFF;
        c = input->encoding == INPUT_UTF16_LE ? second << 8 | c : c << 8 | second;
    } else if ((c == 0xC2 && input_take(file, "\xA0")) ||
               (c == 0xE3 && input_take(file, "\x80\x80")) ||
               (c == 0xEF && input_take(file, "\xBB\xBF"))) {
        return ' ';
    }
    bool wide_space = c == 0xA0 || c == 0x3000 || c == 0xFEFF;
    return wide_space || c == '\t' || c == '\v' || c == '\f' || c == 0x1A ? ' ' : c;
}

static inline int input_next(Input *input) {
    int c = getc_unlocked(input->file);
    return c >= ' ' && c <= '~' && input->encoding == INPUT_BYTES ? c : input_character(input, c);
}

Input input_start(FILE *file, InputEncoding encoding, int first) {
    Input input = {file, encoding, "", 0, 1, 1, "case", 0, 0, ""};
    input.ahead = input_character(&input, first);
    return input;
}

static inline bool input_ends_word(int c) {
    return c == ' ' || c == '\n' || c == '\r' || c == EOF;
}

bool input_line_has_more(Input *input) {
    while (input->ahead == ' ')
        input->ahead = input_next(input);
    return !input_ends_word(input->ahead);
}

bool input_has_more(Input *input) {
    while (!input_line_has_more(input) && input->ahead != EOF) {
        int line_end = input->ahead;
        input->ahead = input_next(input);
        bool within_crlf = line_end == '\r' && input->ahead == '\n';
        if (!within_crlf)
            input->line++;
    }
    return input->ahead != EOF;
}

// Adds the rest of a bad word to `shown`, cut short if long, with all but plain ASCII in hex.
static void input_show_word(Input *input, char *shown, size_t room) {
    size_t used = strlen(shown);
    int c = input->ahead;
    for (; !input_ends_word(c) && used + sizeof "\\xFFFF..." <= room; c = input_next(input))
        used +=
            (size_t)snprintf(shown + used, room - used, c > ' ' && c <= '~' ? "%c" : "\\x%02X", c);
    if (!input_ends_word(c))
        snprintf(shown + used, room - used, "...");
}

bool input_number(Input *input, const char *what, uint64_t min, uint64_t max, uint64_t *value) {
    if (!input_has_more(input))
        return input_error(input, "%s is missing: the input ends here", what);
    input->number_line = input->line;
    bool plus = input->ahead == '+';
    int c = plus ? input_next(input) : input->ahead;
    bool has_digits = c >= '0' && c <= '9';
    uint64_t number = 0;
    // Ten times INPUT_MAX, plus a digit, still fits in 64 bits.
    for (; c >= '0' && c <= '9' && number <= INPUT_MAX; c = input_next(input))
        number = number * 10 + (uint64_t)(c - '0');
    input->ahead = c;
    *value = number;
    bool ends = input_ends_word(c) || (c > ' ' && c <= '~' && strchr(input->marks, c) != NULL);
    if (has_digits && ends && number >= min && number <= max)
        return input->error[0] == '\0';

    char shown[50], limit[24];
    const char *sign = plus ? "+" : "";
    if (has_digits)
        snprintf(shown, sizeof shown, "%s%" PRIu64, sign, number);
    else
        snprintf(shown, sizeof shown, "%s", sign);
    input_show_word(input, shown, sizeof shown);
    snprintf(limit, sizeof limit, "%" PRIu64, max);
    const char *hint =
        strpbrk(shown, ",;") ? "; use digits alone, with spaces between numbers" : "";
    return input_error(input, "%s must be a whole number from %" PRIu64 " to %s, not '%s'%s", what,
                       min, max == INPUT_MAX ? "10^18" : limit, shown, hint);
}

bool input_next_case(Input *input) {
    if (input->item == 0 &&
        !input_number(input, "the number of cases", 0, INPUT_MAX, &input->items))
        return false;
    if (input->item < input->items) {
        input->item++;
        return true;
    }
    if (!input_has_more(input))
        return false;
    input->number_line = input->line;
    return input_error(input, "extra input after the last case, of %" PRIu64 " announced",
                       input->items);
}
