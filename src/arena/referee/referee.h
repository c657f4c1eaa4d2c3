// Plays one game between two bots, by the judge's rules.
#ifndef ARENA_REFEREE_REFEREE_H
#define ARENA_REFEREE_REFEREE_H

#include "arena/referee/player.h"

// Takes the game's number, start and stream, and fills in the rest. Returns PLAY_DONE for a game
// with a result, forfeits included. No process is left in any case.
//
// A game during which the arena was paused is played again. It is an error if a bot's file changed.
PlayResult referee_play(Game *game, const BotSpec *const seats[SEATS],
                        const GameSettings *settings);

// A game in progress, for a caller that holds the bots between the steps of referee_play, to look
// at them from outside. The time between two steps is charged to nobody.
typedef struct {
    Game *game;
    const GameSettings *settings;
    Player players[SEATS];
} Table;

// Starts both bots, and waits until they have said OK. Close the table whatever this returns.
PlayResult referee_open(Table *table, Game *game, const BotSpec *const seats[SEATS],
                        const GameSettings *settings);

// Plays on until the game is over or has so many plies.
PlayResult referee_play_to(Table *table, int ply_count);

// Says FINISH, and kills what has not exited after the grace.
void referee_close(Table *table, int64_t grace_ms);

#endif
