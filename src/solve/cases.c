#include "solve/cases.h"

#include <inttypes.h>
#include <stdio.h>

bool cases_begin_list(Cases *cases) {
    Input *input = cases->input;
    bool shares_line = input_line_has_more(input);
    if (cases->in_lines && cases->list_wrapped && shares_line)
        return input_error(input, "a number is missing in the case before, or this line should "
                                  "hold the count alone");
    cases->list_line = !shares_line && input_has_more(input) ? input->line : 0;
    return true;
}

bool cases_end_case(Cases *cases) {
    Input *input = cases->input;
    uint64_t last_line = input->number_line;
    cases->list_wrapped = cases->list_line != 0 && last_line > cases->list_line;
    if (!cases->in_lines || last_line == cases->first_line)
        return true;
    bool ends_mid_line = input->unit_number < cases->count && input_line_has_more(input);
    if (!cases->began_mid_line && !ends_mid_line)
        return true;
    input->number_line = cases->first_line;
    return input_error(input,
                       "a number is missing or extra: the case runs from %sline %" PRIu64
                       " to %sline %" PRIu64,
                       cases->began_mid_line ? "the middle of " : "", cases->first_line,
                       ends_mid_line ? "the middle of " : "", last_line);
}

static bool cases_solve_each(Cases *cases, CaseSolver solve) {
    Input *input = cases->input;
    while (input->unit_number < cases->count) {
        input->unit_number++;
        cases->began_mid_line = input_has_more(input) && input->line == input->number_line;
        cases->first_line = input->line;
        if (!solve(cases) || ferror(stdout))
            return false;
    }
    if (!input_has_more(input))
        return true;
    input->number_line = input->line;
    return input_error(input, "extra input after the last case, of %" PRIu64 " announced",
                       cases->count);
}

int cases_solve(Input *input, CaseSolver solve) {
    Cases cases = {input, 0, false, 0, false, false, 0};
    if (!input_number(input, "the number of cases", 0, INPUT_LARGEST, &cases.count))
        return STATUS_ERROR;
    cases.in_lines = !input_line_has_more(input);
    return cases_solve_each(&cases, solve) ? STATUS_OK : STATUS_ERROR;
}
