// The Coin Move Game for its judge: on that judge's two files, or else on stdin and stdout.
#include "solve/coin_move/case.h"
#include "solve/submission.h"

#include <errno.h>

int main(void) {
    FILE *file = fopen("coinmove.inp", "rb");
    if (file == NULL && errno != ENOENT) {
        perror("cannot read coinmove.inp");
        return 2;
    }
    if (file != NULL && freopen("coinmove.out", "w", stdout) == NULL) {
        perror("cannot write coinmove.out");
        return 2;
    }
    Input input = submission_input(file != NULL ? file : stdin);
    CoinGame game;
    for (uint64_t start; input_next_case(&input) && coin_read_case(&input, &game, &start);)
        printf("%" PRId64 "\n", coin_answer(&game, start));
    return submission_finish(&input);
}
