#include "bot/ledger.h"

#include "common/clock.h"

static void column_add(Column *column, int64_t ns) {
    column->recent_ns[column->count++ % LEDGER_WINDOW] = ns;
    column->total_ns += ns;
    column->worst_ns = ns > column->worst_ns ? ns : column->worst_ns;
}

// Turns not yet played count as free, so stalls at the very start are passed over too.
static int64_t column_median_ns(const Column *column) {
    int64_t median = 0;
    for (int i = 0; i < LEDGER_WINDOW; i++) {
        int as_slow = 0;
        for (int j = 0; j < LEDGER_WINDOW; j++)
            as_slow += column->recent_ns[j] >= column->recent_ns[i];
        if (as_slow > LEDGER_STALLS && column->recent_ns[i] > median)
            median = column->recent_ns[i];
    }
    return median;
}

// A clock that was unknown, or that rose, says nothing about the cost of a turn.
static bool clock_ran(int before_ms, int now_ms) {
    return now_ms > 0 && now_ms <= before_ms;
}

void ledger_open_turn(Ledger *ledger, int my_ms, int opponent_ms) {
    if (clock_ran(ledger->my_ms, my_ms)) {
        ledger->charged_ms += ledger->my_ms - my_ms;
        column_add(&ledger->overhead, (ledger->my_ms - my_ms) * NS_PER_MS - ledger->last_own_ns);
    }
    if (clock_ran(ledger->opponent_ms, opponent_ms))
        column_add(&ledger->opponent, (ledger->opponent_ms - opponent_ms) * NS_PER_MS);
    ledger->my_ms = my_ms > 0 ? my_ms : 0;
    ledger->opponent_ms = opponent_ms > 0 ? opponent_ms : 0;
}

void ledger_close_turn(Ledger *ledger, int64_t own_ns) {
    ledger->last_own_ns = own_ns;
    column_add(&ledger->own, own_ns);
}

// To the nearest of the judge's whole milliseconds.
static int64_t my_turn_cost_ms(const Ledger *ledger) {
    int64_t ns = column_median_ns(&ledger->overhead) + column_median_ns(&ledger->own);
    return (ns + NS_PER_MS / 2) / NS_PER_MS;
}

// An opponent who thinks in bursts has a low median, and its mean tells the truth.
static int64_t opponent_turn_cost_ms(const Ledger *ledger) {
    const Column *column = &ledger->opponent;
    int64_t median = column_median_ns(column);
    int64_t mean = column->count > 0 ? column->total_ns / column->count : 0;
    return (median > mean ? median : mean) / NS_PER_MS;
}

// Any lead will do, even part of a turn: a race lost on time costs no more than a game given up.
static bool outlasts_opponent(const Ledger *ledger, int64_t my_cost_ms) {
    return ledger->opponent_ms > 0 &&
           ledger->my_ms * opponent_turn_cost_ms(ledger) > ledger->opponent_ms * my_cost_ms;
}

bool ledger_says_hurry(const Ledger *ledger, const Position *position) {
    int64_t left_ms = ledger->my_ms;
    int64_t turns_to_stretch = position->stones / 2;
    // The usual case needs no medians: no turn has cost more than all of them together.
    if (left_ms == 0 || left_ms > turns_to_stretch * ledger->charged_ms)
        return false;

    int64_t cost_ms = my_turn_cost_ms(ledger);
    // Each hurried turn empties a heap, and the last heap is the opponent's.
    int64_t turns_to_hurry = position_heaps_left(position) - 1;
    bool can_stretch_to_the_end = left_ms > turns_to_stretch * cost_ms;
    bool can_decide_later = left_ms > (1 + turns_to_hurry + LEDGER_SPARE_TURNS) * cost_ms;
    return !can_stretch_to_the_end && !can_decide_later && !outlasts_opponent(ledger, cost_ms);
}
