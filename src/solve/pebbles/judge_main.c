#include "solve/pebbles/pebbles.h"
#include "solve/submission.h"

// For the judge of Baekjoon 8170.
int main(void) {
    uint64_t cases = read_number(stdin, "the number of cases", 0, LARGEST);
    while (cases-- > 0) {
        uint64_t count = read_number(stdin, "the number of piles", 0, LARGEST);
        uint64_t nim_sum = 0, previous = 0;
        for (uint64_t place = 1; place <= count; place++) {
            uint64_t pile = read_number(stdin, "the next pile", (int64_t)previous, LARGEST);
            nim_sum ^= pebbles_gap(previous, pile, count - place);
            previous = pile;
        }
        puts(nim_sum != 0 ? "TAK" : "NIE");
    }
    return finish(stdin);
}
