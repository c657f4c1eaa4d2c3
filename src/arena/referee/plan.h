// Which games are to be played, and by whom.
#ifndef ARENA_REFEREE_PLAN_H
#define ARENA_REFEREE_PLAN_H

#include "arena/referee/game.h"
#include "arena/referee/starts.h"

enum { MAX_JOBS = 256, MAX_GAMES = 1000000000 };

typedef struct {
    const char *names[2]; // BOT_A, BOT_B
    const struct BotSpec *bots[2];
    Starts starts;
    GameSettings settings;
    int64_t games;
    int jobs;
} Plan;

// Receives each finished game, whether it was just played or read from a record.
typedef void GameHandler(void *context, const Game *game);

// Which bot has the seat: 0 for BOT_A, who is first in the odd games.
static inline int plan_bot_in_seat(int64_t number, int seat) {
    return (int)((number - 1) % SEATS) ^ seat;
}

#endif
