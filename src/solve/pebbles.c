#include "solve/pebbles.h"

#include "nim/strategy.h"

void pebbles_start(Pebbles *pebbles, uint64_t count) {
    pebbles->count = count;
    pebbles->added = pebbles->last = pebbles->nim_sum = pebbles->bits_seen = 0;
}

void pebbles_add(Pebbles *pebbles, uint64_t size) {
    PebblesPair pair = {++pebbles->added, size, size - pebbles->last};
    pebbles->last = size;
    if ((pebbles->count - pair.pile) % 2 != 0)
        return; // the left pile of its pair
    pebbles->nim_sum ^= pair.gap;
    uint64_t new_bits = pair.gap & ~pebbles->bits_seen;
    pebbles->bits_seen |= new_bits;
    for (int bit = 0; new_bits != 0; bit++, new_bits >>= 1)
        if (new_bits & 1)
            pebbles->with_bit[bit] = pair;
}

PebblesMove pebbles_winning_move(const Pebbles *pebbles) {
    int top_bit = 0;
    while (pebbles->nim_sum >> top_bit > 1)
        top_bit++;
    PebblesPair pair = pebbles->with_bit[top_bit];
    uint64_t take = strategy_winning_take(pebbles->nim_sum, pair.gap);
    PebblesMove move = {pair.pile, take, pair.size - take};
    return move;
}
