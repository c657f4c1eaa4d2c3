// Which games are to be played, and by whom.
//
// Each of the user's bots, the candidates, is paired with every other bot. A round is one game of
// every pairing, and games are numbered round by round. Rounds 2k-1 and 2k share the k-th start,
// with the seats swapped. A match has one pairing, so its rounds are its games.
#ifndef ARENA_REFEREE_PLAN_H
#define ARENA_REFEREE_PLAN_H

#include "arena/referee/bot_spec.h"
#include "arena/referee/game.h"
#include "arena/starts/starts.h"

enum { MAX_BOTS = 32, MAX_JOBS = 256, MAX_GAMES = 1000000000 };

typedef struct {
    bool is_tournament;
    int bot_count, candidates;     // the bots after the candidates are the field
    char *names[MAX_BOTS];         // owned
    const BotSpec *bots[MAX_BOTS]; // NULL in a plan that was read from a record
    Starts starts;
    GameSettings settings;
    int64_t games; // in all
    int64_t only;  // the number of the one game to play, or 0
    int jobs;      // 0 if unknown
} Plan;

// Receives each finished game, whether it was just played or read from a record.
typedef void GameHandler(void *context, const Game *game);

int plan_pairings(const Plan *plan);

// From 1. These three take a game's number.
int64_t plan_round(const Plan *plan, int64_t number);
int plan_bot_in_seat(const Plan *plan, int64_t number, int seat);

// A game that has yet to be played: its number, start and stream.
void plan_set_up(const Plan *plan, int64_t number, Game *game);

bool plan_has_human(const Plan *plan);
void plan_destroy(Plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_destroy)

#endif
