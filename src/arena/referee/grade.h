// Grades moves against perfect play.
#ifndef ARENA_REFEREE_GRADE_H
#define ARENA_REFEREE_GRADE_H

#include "arena/referee/game.h"

// The move that wins soonest or loses latest. A stone must be left.
Move best_move(const Position *position);

// Whether the move turns a won position into a lost one.
bool is_blunder(const Ply *ply);

int game_blunders(const Game *game, int seat);

#endif
