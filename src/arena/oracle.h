// What perfect play knows about a position. Any thread may ask.
#ifndef ARENA_ORACLE_H
#define ARENA_ORACLE_H

#include "nim/position.h"

// A stone must be left.
Move oracle_best_move(const Position *position);

// The number of moves left under best play.
int oracle_remoteness(const Position *position);

// Whether the move turns a won position into a lost one.
bool oracle_is_blunder(const Position *position, Move move);

#endif
