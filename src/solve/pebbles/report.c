#include "solve/pebbles/report.h"

#include "nim/strategy.h"
#include "solve/pebbles/pebbles.h"

enum { MOST_PILES = 10000000 };

typedef struct {
    uint64_t pile, size; // the right pile: its place from 1, and its stones
    uint64_t gap;
} Pair;

// A case is n, then n piles, which are seen once and not kept. For each bit, it keeps the first
// pair whose gap has it: one of those holds a winning move.
static bool read_case(Input *input, uint64_t *nim_sum, Pair with_bit[64]) {
    uint64_t count, pile, previous = 0, bits_seen = 0;
    if (!input_number(input, "the number of piles", 0, MOST_PILES, &count))
        return false;
    *nim_sum = 0;
    for (uint64_t place = 1; place <= count; place++, previous = pile) {
        if (!input_number(input, "a pile", 0, INPUT_MAX, &pile))
            return false;
        if (pile < previous)
            return input_error(input,
                               "the piles must not decrease, but pile %" PRIu64 " is %" PRIu64
                               ", after %" PRIu64,
                               place, pile, previous);
        uint64_t gap = pebbles_gap(previous, pile, count - place);
        *nim_sum ^= gap;
        for (uint64_t bits = gap & ~bits_seen; bits != 0; bits &= bits - 1)
            with_bit[__builtin_ctzll(bits)] = (Pair){place, pile, gap};
        bits_seen |= gap;
    }
    return true;
}

static void print_reason(uint64_t nim_sum, const Pair with_bit[64]) {
    printf("  the gaps within pairs XOR to %" PRIu64, nim_sum);
    if (nim_sum == 0) {
        puts(": no move wins");
        return;
    }
    Pair pair = with_bit[63 - __builtin_clzll(nim_sum)];
    uint64_t take = strategy_winning_take(nim_sum, pair.gap);
    printf(": take %" PRIu64 " from pile %" PRIu64 ", leaving %" PRIu64 "\n", take, pair.pile,
           pair.size - take);
}

void pebbles_report(Input *input, bool explain) {
    Cases cases = {.input = input};
    uint64_t nim_sum;
    Pair with_bit[64] = {0};
    while (cases_next(&cases) && read_case(input, &nim_sum, with_bit) &&
           cases_check_lines(&cases)) {
        puts(nim_sum != 0 ? "TAK" : "NIE");
        if (explain)
            print_reason(nim_sum, with_bit);
    }
}
