// Chooses a move in many positions, for callgrind to count the instructions of each call.
#include "nim/move_table.h"
#include "samples.h"
#include "shim.h"

enum { POSITIONS = 2000 };

// Under a name that is the same in C and C++.
Move counted_choice(const MoveTable *table, const Position *position) __asm__("counted_choice");

__attribute__((noinline)) Move counted_choice(const MoveTable *table, const Position *position) {
    return move_table_best(table, position);
}

int main(void) {
    static MoveTable table;
    static Position positions[POSITIONS];
    move_table_fill(&table);
    samples_shuffled(positions, POSITIONS);
    for (int i = 0; i < POSITIONS; i++) {
        Move move = counted_choice(&table, &positions[i]);
        SHIM_KEEP(move.heap + move.take);
    }
    return 0;
}
