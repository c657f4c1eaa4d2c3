#include "solve/nim/heaps.h"

#include "common/number.h"

enum { MOST_HEAPS = 1000000 };

static uint64_t heaps[MOST_HEAPS]; // only the pages that the input fills are ever touched

static bool read_heap(Input *input) {
    uint64_t size;
    input->item++;
    if (!input_number(input, "a heap", 0, INPUT_MAX, &size))
        return false;
    if (input->item > MOST_HEAPS)
        return input_error(input, "more than %d heaps", MOST_HEAPS);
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
    return number_is_digit(ungetc(getc(input->file), input->file));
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

const uint64_t *nim_read_heaps(Input *input, size_t *count) {
    input->item_name = "heap";
    if (take_mark(input, '['))
        read_list(input);
    else
        while (read_heap(input) && input_has_more(input))
            continue;
    *count = input->item;
    return input->error[0] == '\0' ? heaps : NULL;
}
