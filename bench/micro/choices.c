// Chooses a move in many positions, for callgrind to count the instructions of each call.
#include "nim/move_choice.h"
#include "samples.h"
#include "shim.h"

enum { POSITIONS = 2000 };

// Under a name that is the same in C and C++.
Move counted_choice(const MoveTable *table, const Position *position,
                    int turns) __asm__("counted_choice");

__attribute__((noinline)) Move counted_choice(const MoveTable *table, const Position *position,
                                              int turns) {
    return move_table_choose(table, position, turns);
}

int main(void) {
    static MoveTable table;
    static Position positions[POSITIONS];
    move_table_fill(&table);
    samples_shuffled(positions, POSITIONS);
    for (int i = 0; i < POSITIONS; i++) {
        int turns = i % MAX_STONES; // often too few, so that lost games are shortened too
        Move move = counted_choice(&table, &positions[i], turns);
        SHIM_KEEP(move.heap + move.take);
    }
    return 0;
}
