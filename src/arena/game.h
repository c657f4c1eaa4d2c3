// One game, as it was played.
#ifndef ARENA_GAME_H
#define ARENA_GAME_H

#include "arena/evidence.h"
#include "nim/position.h"

enum { SEAT_FIRST, SEAT_SECOND, SEATS };

typedef enum {
    REASON_LAST_STONE,
    REASON_TIMEOUT, // this and the rest are forfeits
    REASON_ILLEGAL_MOVE,
    REASON_BAD_OUTPUT,
    REASON_CRASH,
    REASON_NO_HANDSHAKE,
    REASONS,
} Reason;

extern const char *const SEAT_NAMES[SEATS];
extern const char *const REASON_NAMES[REASONS];

typedef struct {
    Move move;
    int64_t ns; // as charged, with any lag
} Ply;

typedef struct {
    int64_t number; // from 1
    Position start;
    int ply_count; // legal moves made in time; seat `i % SEATS` made ply i
    Ply plies[MAX_STONES];
    int winner; // a seat
    Reason reason;
    int64_t clock_ns[SEATS];   // used, a forfeited turn included
    int64_t startup_ns[SEATS]; // from spawn to OK; 0 if there was none
    Evidence evidence;         // against the loser, for a forfeit
} Game;

// Which of a match's two bots has the seat: 0 for BOT_A, who is first in the odd games.
static inline int game_bot_in_seat(int64_t number, int seat) {
    return (int)((number - 1) % SEATS) ^ seat;
}

#endif
