// How many turns our clock can pay for. A move costs nanoseconds, but a judge may charge its own
// overhead to every turn. So the ledger notes how far each player's clock falls from turn to turn.
#ifndef BOT_LEDGER_H
#define BOT_LEDGER_H

#include "common/branchless.h"
#include "nim/move_choice.h"

enum { LEDGER_WINDOW = 7 }; // how many of our last turns say what a turn costs

typedef struct {
    int left_ms; // as last reported; 0 or less if unknown
    // Totals for the game. They are doubles so that their products with a clock cannot overflow.
    double charged_turns, charged_ms;
} PlayerClock;

// All zero is a new ledger.
typedef struct {
    PlayerClock mine, theirs;
    int recent_ms[LEDGER_WINDOW]; // what our last turns were charged, the oldest first
    // Only for the line that the bot prints after the game:
    unsigned turns;
    int64_t own_ns, slowest_ns;
} Ledger;

// Returns what the player's last turn was charged: 0 if the clock rose or a reading is unknown.
static inline int player_clock_update(PlayerClock *player, int left_ms) {
    bool known = (left_ms > 0) & (left_ms <= player->left_ms);
    int charge_ms = int_select(known, player->left_ms - left_ms, 0);
    player->charged_turns += known;
    player->charged_ms += charge_ms;
    player->left_ms = left_ms;
    return charge_ms;
}

// Enters the clocks that came with a TURN.
static inline void ledger_open_turn(Ledger *ledger, int my_ms, int opponent_ms) {
    ledger->turns++;
#pragma GCC unroll 6
    for (int i = 0; i < LEDGER_WINDOW - 1; i++)
        ledger->recent_ms[i] = ledger->recent_ms[i + 1];
    ledger->recent_ms[LEDGER_WINDOW - 1] = player_clock_update(&ledger->mine, my_ms);
    player_clock_update(&ledger->theirs, opponent_ms);
}

// Enters the time that the bot itself spent on that turn.
static inline void ledger_close_turn(Ledger *ledger, int64_t own_ns) {
    ledger->own_ns += own_ns;
    ledger->slowest_ns = own_ns > ledger->slowest_ns ? own_ns : ledger->slowest_ns;
}

// What a turn costs us: the cheapest of the last seven, and so 0 until seven have been charged.
// A stall slows a few turns and is no reason to cut the game short. A slow judge slows them all.
static inline int ledger_turn_cost_ms(const Ledger *ledger) {
    int cost_ms = ledger->recent_ms[0];
#pragma GCC unroll 7
    for (int i = 1; i < LEDGER_WINDOW; i++)
        cost_ms = int_min(cost_ms, ledger->recent_ms[i]);
    return cost_ms;
}

// Whether our clock lasts for more turns than the opponent's, whose turns cost their mean:
//     our time / our cost  >  their time / (their charged ms / their charged turns)
// It is multiplied out, since any of those divisors may be 0.
static inline bool ledger_outlasts_opponent(const Ledger *ledger, int cost_ms) {
    const PlayerClock *mine = &ledger->mine, *theirs = &ledger->theirs;
    bool lasts_longer =
        mine->left_ms * theirs->charged_ms > theirs->left_ms * theirs->charged_turns * cost_ms;
    return lasts_longer & (theirs->left_ms > 0);
}

// The turns that we can pay for, this one included, with a millisecond to spare. There is no limit
// if turns are free, or if the opponent's clock runs out first: a long game then wins on time.
static inline int ledger_affordable_turns(const Ledger *ledger) {
    int cost_ms = ledger_turn_cost_ms(ledger);
    bool unlimited = (cost_ms == 0) | ledger_outlasts_opponent(ledger, cost_ms);
    int turns = (ledger->mine.left_ms - 1) / int_max(cost_ms, 1);
    return int_select(unlimited, UNLIMITED_TURNS, turns);
}

#endif
