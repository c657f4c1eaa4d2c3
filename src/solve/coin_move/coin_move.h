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

bool coin_same_window(CoinWindow a, CoinWindow b);

// The window of square 1, where the first block starts. A block ends with its marked square.
CoinWindow coin_first_window(const CoinGame *game);

// The window that lies `squares` further up, with no marked square on the way.
CoinWindow coin_skip_squares(const CoinGame *game, CoinWindow window, uint64_t squares);

// From the window that starts one block to the window that starts the next.
CoinWindow coin_next_block(const CoinGame *game, CoinWindow window);

// The slides that win from a positive square, if none is barred.
CoinSlides coin_solve(const CoinGame *game, uint64_t square);

// The largest square to which a slide from the start wins, or -1.
int64_t coin_answer(const CoinGame *game, uint64_t start);

#endif
