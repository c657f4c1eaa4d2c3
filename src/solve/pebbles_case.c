#include "solve/pebbles_case.h"

#include "solve/pebbles.h"

#include <inttypes.h>
#include <stdio.h>

static bool pebbles_case_solve(Cases *cases, Pebbles *pebbles) {
    Input *input = cases->input;
    uint64_t count = 0, size = 0;
    if (!input_number(input, "the number of piles", 0, PEBBLES_MAX_PILES, &count) ||
        (count > 0 && !cases_begin_list(cases)))
        return false;
    for (pebbles_start(pebbles, count); pebbles->added < count; pebbles_add(pebbles, size)) {
        if (!input_number(input, "a pile", 0, INPUT_LARGEST, &size))
            return false;
        if (size < pebbles->last)
            return input_error(input,
                               "the piles must not decrease, but pile %" PRIu64 " is %" PRIu64
                               ", after %" PRIu64,
                               pebbles->added + 1, size, pebbles->last);
    }
    if (!cases_end_case(cases))
        return false;
    puts(pebbles_is_won(pebbles) ? "TAK" : "NIE");
    return true;
}

bool pebbles_case_answer(Cases *cases) {
    Pebbles pebbles;
    return pebbles_case_solve(cases, &pebbles);
}

bool pebbles_case_explain(Cases *cases) {
    Pebbles pebbles;
    if (!pebbles_case_solve(cases, &pebbles))
        return false;
    printf("  the gaps within pairs XOR to %" PRIu64, pebbles.nim_sum);
    if (pebbles_is_won(&pebbles)) {
        PebblesMove move = pebbles_winning_move(&pebbles);
        printf(": take %" PRIu64 " from pile %" PRIu64 ", leaving %" PRIu64 "\n", move.take,
               move.pile, move.left);
    } else {
        puts(": no move wins");
    }
    return true;
}
