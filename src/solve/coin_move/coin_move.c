#include "solve/coin_move/coin_move.h"

#include <string.h>

typedef CoinWindow (*CoinStep)(const CoinGame *game, CoinWindow window);

bool coin_same_window(CoinWindow a, CoinWindow b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

// The slides that win from the window's own square.
static CoinSlides coin_winning_slides(CoinWindow window) {
    CoinSlides slides = 0;
    for (int i = 0; i < COIN_MAX_SLIDE; i++)
        slides |= (CoinSlides)(window.landings[i] & 1 << i);
    return slides;
}

static CoinWindow coin_push(const CoinGame *game, CoinWindow window, CoinSlides landing) {
    CoinWindow next = {{landing}};
    for (int i = 1; i < game->max_slide; i++)
        next.landings[i] = window.landings[i - 1];
    return next;
}

// Landing wins if it leaves the opponent no winning slide: there is none, or it bars the only one.
static CoinWindow coin_next_square(const CoinGame *game, CoinWindow window) {
    CoinSlides replies = coin_winning_slides(window);
    CoinSlides any = (CoinSlides)((1 << game->max_slide) - 1);
    bool several = (replies & (replies - 1)) != 0;
    if (replies == 0)
        return coin_push(game, window, any);
    return coin_push(game, window, several ? 0 : replies);
}

// Applies `step` that many times. Brent's method finds a cycle on the way, to skip its repeats.
static CoinWindow coin_repeat(const CoinGame *game, CoinStep step, CoinWindow window,
                              uint64_t steps) {
    CoinWindow anchor = window;
    for (uint64_t since_anchor = 1, power = 1; steps > 0; since_anchor++) {
        window = step(game, window);
        steps--;
        if (coin_same_window(window, anchor)) {
            steps %= since_anchor;
        } else if (since_anchor == power) {
            anchor = window;
            since_anchor = 0;
            power *= 2;
        }
    }
    return window;
}

CoinWindow coin_first_window(const CoinGame *game) {
    CoinWindow of_square_zero = {{0}}; // every square below it is marked
    return coin_next_square(game, of_square_zero);
}

CoinWindow coin_skip_squares(const CoinGame *game, CoinWindow window, uint64_t squares) {
    return coin_repeat(game, coin_next_square, window, squares);
}

CoinWindow coin_next_block(const CoinGame *game, CoinWindow window) {
    return coin_push(game, coin_skip_squares(game, window, game->block - 1), 0);
}

CoinSlides coin_solve(const CoinGame *game, uint64_t square) {
    uint64_t blocks = (square - 1) / game->block, squares = (square - 1) % game->block;
    CoinWindow window = coin_repeat(game, coin_next_block, coin_first_window(game), blocks);
    return coin_winning_slides(coin_skip_squares(game, window, squares));
}

int64_t coin_answer(const CoinGame *game, uint64_t start) {
    CoinSlides slides = coin_solve(game, start);
    for (int slide = 1; slide <= game->max_slide; slide++)
        if (slides >> (slide - 1) & 1)
            return (int64_t)start - slide;
    return -1;
}
