#include "solve/nim/report.h"

#include "common/number.h"

enum { MOST_HEAPS = 1000000 };

// With room for the count of the judge's form. Only the pages that the input fills are touched.
static uint64_t heaps[1 + MOST_HEAPS];

static bool check_count(Input *input, uint64_t most) {
    return input->item <= most || input_error(input, "more than %d heaps", MOST_HEAPS);
}

static bool read_heap(Input *input) {
    uint64_t size;
    bool may_have_count = heaps[0] == MOST_HEAPS;
    input->item++;
    if (!input_number(input, "a heap", 0, INPUT_MAX, &size) ||
        !check_count(input, may_have_count ? 1 + MOST_HEAPS : MOST_HEAPS))
        return false;
    heaps[input->item - 1] = size;
    return true;
}

// Takes the mark if it comes next.
static bool take_mark(Input *input, char mark) {
    if (!input_has_more(input) || input->ahead != mark)
        return false;
    input->ahead = ' ';
    return true;
}

// Just after a comma: whether it stands within a number such as 1,000. Only a 0 gives that away.
static bool comma_groups_digits(Input *input) {
    int first = getc(input->file);
    if (first != '0') {
        ungetc(first, input->file);
        return false;
    }
    input->ahead = first;
    int second = getc(input->file);
    ungetc(second, input->file);
    return number_is_digit(second);
}

// After the '['.
static bool read_list(Input *input) {
    input->marks = ",]";
    do {
        if (!read_heap(input))
            return false;
        if (take_mark(input, ',') && comma_groups_digits(input))
            return input_error(input, "a comma separates heaps; write 1,000 as 1000");
        if (!input_has_more(input))
            return input_error(input, "the list has no ']'");
    } while (!take_mark(input, ']'));
    return !input_has_more(input) || input_error(input, "extra input after the ']'");
}

// Returns whether the numbers have the judge's form: a line with a count, then one with that many
// heaps. With one number a line they are all heaps, so that form needs two heaps or more.
static bool read_numbers(Input *input) {
    if (!read_heap(input))
        return false;
    bool first_is_alone = !input_line_has_more(input);
    if (!input_has_more(input) || !read_heap(input))
        return false;
    bool looks_counted = first_is_alone && input_line_has_more(input);
    uint64_t second_line = input->number_line;
    while (input_has_more(input))
        if (!read_heap(input))
            return false;
    bool counted =
        looks_counted && input->number_line == second_line && heaps[0] == input->item - 1;
    if (counted)
        program_say("note: took the first line for the number of heaps, as the judge sends it");
    else if (looks_counted)
        program_say("note: took every number for a heap, since the input is not a count and then "
                    "one line with that many heaps");
    return counted;
}

const uint64_t *nim_read_heaps(Input *input, size_t *count) {
    input->item_name = "heap";
    const uint64_t *first = heaps;
    if (take_mark(input, '[')) {
        read_list(input);
    } else if (read_numbers(input)) {
        first++;
        input->item--;
    }
    *count = input->item;
    return check_count(input, MOST_HEAPS) && !input->failed ? first : NULL;
}
