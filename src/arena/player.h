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

// A program's reply to READY.
typedef struct {
    bool awaited;
    Heard heard;
    int64_t spawned_ns, deadline_ns, heard_ns;
} Greeting;

typedef struct {
    const Entrant *entrant;
    FILE *console; // for a human
    Rng rng;       // for a built-in
    Process process;
    Greeting greeting;
    Reason reason;
    Evidence evidence;
} Player;

typedef struct {
    const Position *position;
    const Move *last; // the opponent's move; NULL on the game's first turn
    int64_t my_ns, opponent_ns, lag_ns;
} Turn;

// A game opens in three steps, so that two programs start side by side and each is timed alone.
// A failed start prints its cause. Only a program's OK sets *startup_ns.
bool player_start(Player *player, const Position *start, int seat);
void player_await_greetings(Player players[SEATS]);
Step player_judge_greeting(Player *player, int64_t *startup_ns);

// Sets the time to charge even on a forfeit.
Step player_move(Player *player, const Turn *turn, Ply *ply);

// Says FINISH; then player_close waits for the exit until the deadline, and kills what is left.
void player_finish(Player *player);
void player_close(Player *player, int64_t deadline_ns);

#endif
