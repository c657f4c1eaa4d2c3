// The Coin Move Game. A coin on square S slides left by 1 to K squares, never as far as on the move
// just before. Whoever must land on a negative square or a positive multiple of P loses.
//
// Which slides win from a square follows from the K squares below it: its window. Windows are
// finite in number, so they run into a cycle, both from square to square within a block of P and
// from block to block. Skipping whole cycles makes the time independent of S and P.
#ifndef SOLVE_COIN_MOVE_COIN_MOVE_H
#define SOLVE_COIN_MOVE_COIN_MOVE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { COIN_MAX_SLIDE = 16 };

typedef struct {
    uint64_t block; // P, from 1
    int max_slide;  // K, from 1 to COIN_MAX_SLIDE
} CoinGame;

// A set of distances: bit d - 1 stands for a slide of d.
typedef uint16_t CoinSlides;

// For the square d below, at [d - 1]: the slides that win by landing there. Zero past K.
typedef struct {
    CoinSlides landings[COIN_MAX_SLIDE];
} CoinWindow;

typedef CoinWindow (*CoinStep)(const CoinGame *game, CoinWindow window);

static inline bool coin_same_window(CoinWindow a, CoinWindow b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

// The slides that win from the window's own square. This and the next three are not `inline`,
// which makes gcc's code slower.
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

// The window of square 1, where the first block starts. A block ends with its marked square.
static inline CoinWindow coin_first_window(const CoinGame *game) {
    CoinWindow of_square_zero = {{0}}; // every square below it is marked
    return coin_next_square(game, of_square_zero);
}

// The window that lies `count` squares further up, with no marked square on the way.
static inline CoinWindow coin_skip(const CoinGame *game, CoinWindow window, uint64_t count) {
    return coin_repeat(game, coin_next_square, window, count);
}

// From the window that starts one block to the window that starts the next.
static inline CoinWindow coin_next_block(const CoinGame *game, CoinWindow window) {
    return coin_push(game, coin_skip(game, window, game->block - 1), 0);
}

// The slides that win from a positive square, if none is barred.
static inline CoinSlides coin_solve(const CoinGame *game, uint64_t square) {
    uint64_t blocks = (square - 1) / game->block, squares = (square - 1) % game->block;
    CoinWindow window = coin_repeat(game, coin_next_block, coin_first_window(game), blocks);
    return coin_winning_slides(coin_skip(game, window, squares));
}

// The largest square to which a slide from the start wins, or -1.
static inline int64_t coin_answer(const CoinGame *game, uint64_t start) {
    CoinSlides slides = coin_solve(game, start);
    for (int slide = 1; slide <= game->max_slide; slide++)
        if (slides >> (slide - 1) & 1)
            return (int64_t)start - slide;
    return -1;
}

#endif
