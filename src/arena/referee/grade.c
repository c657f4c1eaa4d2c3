#include "arena/referee/grade.h"

#include <limits.h>

// Won: the winning move that takes the most. Lost: one stone from a heap whose lowest set bit is
// the lowest. These are nimbot's rules written anew, so that a change to the bot cannot move the
// standard that it is measured by.
Move best_move(const Position *position) {
    Move best = {0, 0};
    int lowest_bit = INT_MAX;
    for (int heap = 0; heap < position->count; heap++) {
        int size = position->heaps[heap], take = size - (size ^ position->nim_sum);
        if (take > best.take) {
            best = (Move){heap, take};
        } else if (!position_is_won(position) && size > 0 && (size & -size) < lowest_bit) {
            best = (Move){heap, 1};
            lowest_bit = size & -size;
        }
    }
    return best;
}

bool is_blunder(const Ply *ply) {
    return position_is_won(&ply->before) && position_is_won(&ply->after);
}

int game_blunders(const Game *game, int seat) {
    int blunders = 0;
    for (int i = seat; i < game->ply_count; i += SEATS)
        blunders += is_blunder(&game->plies[i]);
    return blunders;
}
