#include "solve/cases.h"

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
