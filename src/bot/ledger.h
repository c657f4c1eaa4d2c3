// The clock. A move costs nanoseconds, but a judge may charge its own overhead to every turn, so
// the ledger keeps what each player was charged, beside the time that the bot measured itself.
// It uses arithmetic in place of branches, so that every turn runs the same instructions.
#ifndef BOT_LEDGER_H
#define BOT_LEDGER_H

#include "nim/position.h"

#include <string.h>

// Our cost of a turn is the cheapest of this many. A stall makes some turns dear; only a slow judge
// makes them all so.
enum { LEDGER_WINDOW = 7 };

typedef struct {
    int left_ms;                      // as last reported; below 1 if unknown
    double charged_turns, charged_ms; // as doubles, their products with a clock cannot overflow
} PlayerClock;

// All zero is a new ledger.
typedef struct {
    PlayerClock mine, theirs;
    int recent_ms[LEDGER_WINDOW]; // our last charges, the oldest first
    unsigned turns;
    int64_t own_ns, slowest_ns;
} Ledger;

// Returns the charge for the last turn: 0 if the clock rose, or either reading is unknown.
static inline int player_clock_update(PlayerClock *player, int left_ms) {
    int ran = (left_ms > 0) & (left_ms <= player->left_ms);
    int charge_ms = ran * (player->left_ms - left_ms);
    player->charged_turns += ran;
    player->charged_ms += charge_ms;
    player->left_ms = left_ms;
    return charge_ms;
}

// Enters the clocks that came with a TURN.
static inline void ledger_open_turn(Ledger *ledger, int my_ms, int opponent_ms) {
    ledger->turns++;
    memmove(ledger->recent_ms, ledger->recent_ms + 1, (LEDGER_WINDOW - 1) * sizeof(int));
    ledger->recent_ms[LEDGER_WINDOW - 1] = player_clock_update(&ledger->mine, my_ms);
    player_clock_update(&ledger->theirs, opponent_ms);
}

// Enters the time that the bot itself spent on that turn.
static inline void ledger_close_turn(Ledger *ledger, int64_t own_ns) {
    ledger->own_ns += own_ns;
    ledger->slowest_ns = own_ns > ledger->slowest_ns ? own_ns : ledger->slowest_ns;
}

// The turns that we can pay for, this one included. More than any game needs if turns are free, or
// if the opponent, at its mean cost, runs out first: a long game then wins on time.
static inline int ledger_affordable_turns(const Ledger *ledger) {
    int cost_ms = ledger->recent_ms[0];
#pragma GCC unroll 7
    for (int i = 1; i < LEDGER_WINDOW; i++)
        cost_ms = ledger->recent_ms[i] < cost_ms ? ledger->recent_ms[i] : cost_ms;
    const PlayerClock *mine = &ledger->mine, *theirs = &ledger->theirs;
    int outlasts =
        mine->left_ms * theirs->charged_ms > theirs->left_ms * theirs->charged_turns * cost_ms;
    int is_free = cost_ms == 0;
    int unlimited = is_free | (outlasts & (theirs->left_ms > 0));
    return (mine->left_ms - 1) / (cost_ms + is_free) + unlimited * MAX_STONES;
}

#endif
