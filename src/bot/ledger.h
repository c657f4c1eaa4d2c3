// The clock ledger: the time that the bot measured itself, against what the judge charged it.
// A move costs nanoseconds, but a judge may add its own overhead to every turn.
#ifndef BOT_LEDGER_H
#define BOT_LEDGER_H

#include "nim/position.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    LEDGER_STALLS = 3,                     // this many slow turns are not yet a slow judge...
    LEDGER_WINDOW = 2 * LEDGER_STALLS + 1, // ...since a turn costs the median of this many
    LEDGER_SPARE_TURNS = 1,                // kept in hand for jitter
};

// Times, one a turn: their sum, the worst, and a ring of the most recent.
typedef struct {
    int64_t count;
    int64_t total_ns, worst_ns;
    int64_t recent_ns[LEDGER_WINDOW];
} Column;

// All zero is a new ledger.
typedef struct {
    int my_ms, opponent_ms; // as last reported; 0 if unknown
    int64_t charged_ms;     // the fall in my_time so far
    int64_t last_own_ns;
    Column own;      // what the bot measured
    Column overhead; // the fall in my_time, less what the bot measured
    Column opponent; // the fall in opponent_time
} Ledger;

// Enters the clocks that came with a TURN. A reading below 1 counts as unknown.
void ledger_open_turn(Ledger *ledger, int my_ms, int opponent_ms);

// Enters the time that the bot itself spent on that turn.
void ledger_close_turn(Ledger *ledger, int64_t own_ns);

// In a lost position: whether it is time to stop stretching, and end the game on the board.
bool ledger_says_hurry(const Ledger *ledger, const Position *position);

#endif
