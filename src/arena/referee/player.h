// One seat of one game. It asks a program, a built-in or a human for moves, and judges the answer.
#ifndef ARENA_REFEREE_PLAYER_H
#define ARENA_REFEREE_PLAYER_H

#include "arena/referee/bot_spec.h"
#include "arena/referee/game.h"
#include "common/rng.h"

typedef enum {
    PLAY_DONE,
    PLAY_FORFEIT, // a Forfeit says why
    PLAY_STOPPED, // by an interrupt, or a human who left
    PLAY_ERROR,   // already printed; not the player's loss
} PlayResult;

typedef struct {
    const BotSpec *bot;
    const GameSettings *settings;
    Game *game; // a forfeit sets its winner, reason and cause
    int seat;
    Rng rng; // for a built-in
    Process process;
    int moves;      // that a program has made
    int64_t pauses; // interrupt_pauses() before a program was spawned
} Player;

typedef struct {
    const Position *position;
    const Move *last; // the opponent's move; NULL on the game's first turn
    int64_t my_ns, opponent_ns;
} Turn;

// A game opens in three steps, so that two programs start up side by side and each is timed alone.
// A failed spawn prints its cause.
bool player_spawn(Player *player);
ReadResult player_await_greeting(Player *player, Player *opponent);
bool player_has_said_ok(const Player *player, ReadResult greeting);

// `decides` tells whether a forfeit by this player would be the game's result.
PlayResult player_judge_greeting(Player *player, ReadResult greeting, bool decides);

// Sets a zeroed ply's move, and its time to charge even on a forfeit.
PlayResult player_move(Player *player, const Turn *turn, Ply *ply);

// Tells a running program that the game is over, and closes its stdin.
void player_dismiss(Player *player);

#endif
