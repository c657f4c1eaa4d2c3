// One seat of one game. It asks a program, a built-in or a human for moves, and judges the answer.
#ifndef ARENA_PLAYER_H
#define ARENA_PLAYER_H

#include "arena/entrant.h"
#include "arena/game.h"
#include "common/rng.h"

typedef enum {
    STEP_DONE,
    STEP_FORFEIT, // the player's `reason` and `evidence` say why
    STEP_STOPPED, // by an interrupt, or a human who left
    STEP_ERROR,   // already printed; not the player's loss
} Step;

typedef struct {
    const Entrant *entrant;
    FILE *console; // for a human
    Rng rng;       // for a built-in
    Process process;
    Reason reason;
    Evidence evidence;
} Player;

typedef struct {
    const Position *position;
    const Move *last; // the opponent's move; NULL on the game's first turn
    int64_t my_ns, opponent_ns, lag_ns;
} Turn;

// Starts a program and takes its OK. Only that sets *startup_ns.
Step player_open(Player *player, const Position *start, int seat, int64_t *startup_ns);

// Sets the time to charge even on a forfeit.
Step player_move(Player *player, const Turn *turn, Ply *ply);

// Says FINISH; then player_close waits for the exit until the deadline, and kills what is left.
void player_finish(Player *player);
void player_close(Player *player, int64_t deadline_ns);

#endif
