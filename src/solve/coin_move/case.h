#ifndef SOLVE_COIN_MOVE_CASE_H
#define SOLVE_COIN_MOVE_CASE_H

#include "solve/coin_move/coin_move.h"
#include "solve/input.h"

// A case is P K S. Returns false after an error.
static inline bool coin_read_case(Input *input, CoinGame *game, uint64_t *start) {
    uint64_t max_slide;
    if (!input_number(input, "P", 1, INPUT_MAX, &game->block) ||
        !input_number(input, "K", 1, COIN_MAX_SLIDE, &max_slide))
        return false;
    game->max_slide = (int)max_slide;
    return input_number(input, "S", 1, INPUT_MAX, start);
}

#endif
