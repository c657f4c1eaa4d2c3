#include "solve/input.h"

#include "common/number.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

bool input_error(Input *input, const char *format, ...) {
    if (input->failed)
        return false;
    input->failed = true;
    char item[32] = "", cause[256];
    if (input->item > 0)
        snprintf(item, sizeof item, "%s %" PRIu64 ": ", input->item_name, input->item);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fflush(stdout);
    if (input->name == NULL)
        return program_error("%s%s", item, cause);
    return program_error("%s: line %" PRIu64 ": %s%s", input->name, input->number_line, item,
                         cause);
}

// Takes these bytes if they come next.
static bool input_take(FILE *file, const char *bytes) {
    int c = getc(file);
    if (c == (unsigned char)bytes[0] && (bytes[1] == '\0' || input_take(file, bytes + 1)))
        return true;
    ungetc(c, file);
    return false;
}

// The no-break space, the ideographic space and the byte order mark all count as spaces.
__attribute__((cold)) static int input_rare_byte(Input *input, int c) {
    FILE *file = input->file;
    if (c == EOF && ferror(file))
        input_error(input, "cannot read: %s", strerror(errno));
    bool wide_space = (c == 0xC2 && input_take(file, "\xA0")) ||
                      (c == 0xE3 && input_take(file, "\x80\x80")) ||
                      (c == 0xEF && input_take(file, "\xBB\xBF"));
    return wide_space || c == '\t' || c == '\v' || c == '\f' ? ' ' : c;
}

static inline bool input_is_plain(int c) {
    return c >= ' ' && c <= '~';
}

static inline int input_next(Input *input) {
    int c = getc_unlocked(input->file);
    return input_is_plain(c) ? c : input_rare_byte(input, c);
}

Input input_start(FILE *file, const char *name) {
    return (Input){.file = file,
                   .name = name,
                   .marks = "",
                   .ahead = ' ',
                   .line = 1,
                   .number_line = 1,
                   .item_name = "case"};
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

// Adds the rest of a bad word to `shown`, cut short if long. All but plain ASCII is in hex, since
// it may be invisible or look like a digit. Returns advice on it.
static const char *input_show_word(Input *input, char *shown, size_t room) {
    size_t used = strlen(shown);
    int c = input->ahead;
    for (; !input_ends_word(c) && used + sizeof "\\xFF..." <= room; c = input_next(input))
        used += (size_t)sprintf(shown + used, input_is_plain(c) ? "%c" : "\\x%02X", c);
    if (!input_ends_word(c))
        memcpy(shown + used, "...", sizeof "...");
    if (strstr(shown, "\\x") != NULL)
        return "; use plain digits, and save the file as UTF-8";
    return strpbrk(shown, ",;") != NULL ? "; use digits alone, with spaces between numbers" : "";
}

bool input_number(Input *input, const char *what, uint64_t min, uint64_t max, uint64_t *value) {
    if (!input_has_more(input))
        return input_error(input, "%s is missing: the input ends here", what);
    input->number_line = input->line;
    bool plus = input->ahead == '+';
    int c = plus ? input_next(input) : input->ahead;
    bool has_digits = number_is_digit(c);
    uint64_t number = 0;
    // Ten times INPUT_MAX, plus a digit, still fits in 64 bits.
    for (; number_is_digit(c) && number <= INPUT_MAX; c = input_next(input))
        number = number * 10 + (uint64_t)(c - '0');
    input->ahead = c;
    *value = number;
    bool ends = input_ends_word(c) || (input_is_plain(c) && strchr(input->marks, c) != NULL);
    if (has_digits && ends && number >= min && number <= max)
        return !input->failed;

    char shown[48] = "", limit[24];
    if (has_digits)
        snprintf(shown, sizeof shown, "%" PRIu64, number);
    const char *advice = input_show_word(input, shown, sizeof shown);
    snprintf(limit, sizeof limit, "%" PRIu64, max);
    return input_error(input, "%s must be a whole number from %" PRIu64 " to %s, not '%s%s'%s",
                       what, min, max == INPUT_MAX ? "10^18" : limit, plus ? "+" : "", shown,
                       advice);
}

bool cases_next(Cases *cases) {
    Input *input = cases->input;
    if (input->item == 0 &&
        !input_number(input, "the number of cases", 0, INPUT_MAX, &cases->count))
        return false;
    if (input->item == cases->count && input_has_more(input)) {
        input->number_line = input->line;
        return input_error(input, "extra input after the last case, of %" PRIu64 " announced",
                           cases->count);
    }
    if (input->item == cases->count || ferror(stdout))
        return false;
    input->item++;
    cases->began_mid_line = input_has_more(input) && input->line == input->number_line;
    cases->first_line = input->line;
    if (input->item == 1)
        cases->count_alone = !cases->began_mid_line;
    return true;
}

bool cases_check_lines(Cases *cases) {
    Input *input = cases->input;
    uint64_t last_line = input->number_line;
    if (!cases->count_alone || last_line == cases->first_line)
        return true;
    bool ends_mid_line = input->item < cases->count && input_line_has_more(input);
    if (!cases->began_mid_line && !ends_mid_line)
        return true;
    input->number_line = cases->first_line;
    return input_error(input,
                       "a number is missing or extra: the case runs from %sline %" PRIu64
                       " to %sline %" PRIu64,
                       cases->began_mid_line ? "the middle of " : "", cases->first_line,
                       ends_mid_line ? "the middle of " : "", last_line);
}
