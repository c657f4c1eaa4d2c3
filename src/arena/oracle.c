#include "arena/oracle.h"

#include "nim/move_table.h"

#include <pthread.h>

static MoveTable table;

static void fill_table(void) {
    move_table_fill(&table);
}

Move oracle_best_move(const Position *position) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    return move_table_best(&table, position);
}

int oracle_remoteness(const Position *position) {
    return position->stones == 0 ? 0 : 1 + position->stones - oracle_best_move(position).take;
}

bool oracle_is_blunder(const Position *position, Move move) {
    Position after = *position;
    position_play(&after, move);
    return position_is_won(position) && position_is_won(&after);
}
