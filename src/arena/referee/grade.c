#include "arena/referee/grade.h"

#include "nim/strategy.h"

Move best_move(const Position *position) {
    int best = 0;
    for (int heap = 1; heap < position->count; heap++)
        if (strategy_score(position->nim_sum, position->heaps[heap]) >
            strategy_score(position->nim_sum, position->heaps[best]))
            best = heap;
    return (Move){best, (int)strategy_take(position->nim_sum, position->heaps[best])};
}

bool is_blunder(const Position *position, Move move) {
    Position after = *position;
    position_play(&after, move);
    return position_is_won(position) && position_is_won(&after);
}

int game_blunders(const Game *game, int seat) {
    int blunders = 0;
    Position position = game->start;
    for (int i = 0; i < game->ply_count; i++) {
        if (i % SEATS == seat && is_blunder(&position, game->plies[i].move))
            blunders++;
        position_play(&position, game->plies[i].move);
    }
    return blunders;
}
