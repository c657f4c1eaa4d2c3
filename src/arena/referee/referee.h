// Plays one game between two bots, by the judge's rules.
#ifndef ARENA_REFEREE_REFEREE_H
#define ARENA_REFEREE_REFEREE_H

#include "arena/referee/player.h"

// Takes the game's number and start, and fills in the rest. Returns PLAY_DONE for a game with a
// result, forfeits included. No process is left in any case.
PlayResult referee_play(Game *game, const BotSpec *const seats[SEATS],
                        const GameSettings *settings);

#endif
