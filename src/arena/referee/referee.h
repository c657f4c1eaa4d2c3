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

#endif
