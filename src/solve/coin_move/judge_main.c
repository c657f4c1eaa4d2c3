#include "solve/coin_move/coin_move.h"
#include "solve/submission.h"

#include <errno.h>

// Uses its judge's two files, or else stdin and stdout.
int main(void) {
    FILE *input = fopen("coinmove.inp", "r");
    if (input == NULL && errno == ENOENT) {
        input = stdin;
    } else if (input == NULL || freopen("coinmove.out", "w", stdout) == NULL) {
        perror(input == NULL ? "cannot read coinmove.inp" : "cannot write coinmove.out");
        return 2;
    }
    uint64_t cases = read_number(input, "the number of cases", 0, LARGEST);
    while (cases-- > 0) {
        CoinGame game;
        game.block = read_number(input, "P", 1, LARGEST);
        game.max_slide = (int)read_number(input, "K", 1, COIN_MAX_SLIDE);
        uint64_t start = read_number(input, "S", 1, LARGEST);
        printf("%" PRId64 "\n", coin_answer(&game, start));
    }
    return finish(input);
}
