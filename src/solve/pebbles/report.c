#include "solve/pebbles/report.h"

#include "nim/strategy.h"
#include "solve/cases.h"
#include "solve/pebbles/case.h"

typedef struct {
    uint64_t pile, size; // the right pile: its place from 1, and its stones
    uint64_t gap;
} Pair;

// Keeps, for each bit, the first pair whose gap has it. One of those holds a winning move.
static bool read_case(Input *input, Pebbles *pebbles, Pair with_bit[64]) {
    if (!pebbles_read_count(input, pebbles))
        return false;
    for (uint64_t bits_seen = 0; pebbles->added < pebbles->count;) {
        uint64_t before = pebbles->nim_sum;
        if (!pebbles_read_pile(input, pebbles))
            return false;
        uint64_t gap = before ^ pebbles->nim_sum;
        for (uint64_t bits = gap & ~bits_seen; bits != 0; bits &= bits - 1)
            with_bit[__builtin_ctzll(bits)] = (Pair){pebbles->added, pebbles->last, gap};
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
    Pebbles pebbles;
    Pair with_bit[64] = {0};
    while (cases_next(&cases) && read_case(input, &pebbles, with_bit) &&
           cases_check_lines(&cases)) {
        puts(pebbles_answer(&pebbles));
        if (explain)
            print_reason(pebbles.nim_sum, with_bit);
    }
}
