#include "solve/coin_case.h"

#include <inttypes.h>
#include <stdio.h>

bool coin_case_solve(Cases *cases, CoinGame *game, uint64_t *start) {
    uint64_t reach;
    if (!input_number(cases->input, "P", 1, INPUT_LARGEST, &game->block) ||
        !input_number(cases->input, "K", 1, COIN_MAX_SLIDE, &reach) ||
        !input_number(cases->input, "S", 1, INPUT_LARGEST, start) || !cases_end_case(cases))
        return false;
    game->reach = (int)reach;
    printf("%" PRId64 "\n", coin_answer(game, *start));
    return true;
}

bool coin_case_answer(Cases *cases) {
    CoinGame game;
    uint64_t start;
    return coin_case_solve(cases, &game, &start);
}
