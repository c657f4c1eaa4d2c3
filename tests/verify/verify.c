// Solves every position backwards from the rules alone, with no XOR, and holds the bot's move
// against the result. Remoteness is the number of moves left under best play; it is odd when won.
//
// Usage: verify [STONES [largest | greedy]], where the last word plants a wrong rule.
#include "common/number.h"
#include "nim/move_choice.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint8_t sizes[MAX_HEAPS]; // largest first
    int stones;
} Sorted;

// ways[h][s][m]: how many sorted ways there are to put s stones into h heaps of fewer than m each.
static uint32_t ways[MAX_HEAPS + 1][MAX_STONES + 1][MAX_STONES + 2];
static uint32_t first_index[MAX_STONES + 2]; // of the positions with so many stones
static uint8_t *remoteness;                  // 0 until solved, and for the empty position
static MoveTable table;
static int limit = MAX_STONES;
static uint64_t positions, lost, mismatches;

static void count_ways(void) {
    for (int below = 1; below <= MAX_STONES + 1; below++)
        ways[0][0][below] = 1;
    for (int heaps = 1; heaps <= MAX_HEAPS; heaps++)
        for (int stones = 0; stones <= MAX_STONES; stones++)
            for (int top = 0; top <= MAX_STONES; top++)
                ways[heaps][stones][top + 1] =
                    ways[heaps][stones][top] +
                    (top <= stones ? ways[heaps - 1][stones - top][top + 1] : 0);
    for (int stones = 0; stones <= MAX_STONES; stones++)
        first_index[stones + 1] = first_index[stones] + ways[MAX_HEAPS][stones][stones + 1];
}

static uint8_t *entry(const Sorted *sorted) {
    uint32_t index = first_index[sorted->stones];
    for (int heap = 0, stones = sorted->stones; heap < MAX_HEAPS; stones -= sorted->sizes[heap++])
        index += ways[MAX_HEAPS - heap][stones][sorted->sizes[heap]];
    return &remoteness[index];
}

// The entry of the position in which one heap has grown or shrunk.
static uint8_t *neighbour(const Sorted *from, int heap, int change) {
    Sorted to = *from;
    int size = to.sizes[heap] + change;
    for (; heap > 0 && to.sizes[heap - 1] < size; heap--)
        to.sizes[heap] = to.sizes[heap - 1];
    for (; heap < MAX_HEAPS - 1 && to.sizes[heap + 1] > size; heap++)
        to.sizes[heap] = to.sizes[heap + 1];
    to.sizes[heap] = (uint8_t)size;
    to.stones += change;
    return entry(&to);
}

// No move leads to a lost position, so this one is lost, and whatever moves to it is won.
static void solve_lost(const Sorted *sorted, uint8_t *own) {
    for (int heap = 0; heap < MAX_HEAPS; heap++)
        for (int take = 1; take <= sorted->sizes[heap]; take++) {
            uint8_t after = *neighbour(sorted, heap, -take);
            if (after + 1 > *own)
                *own = (uint8_t)(after + 1);
        }
    for (int heap = 0; heap < MAX_HEAPS; heap++)
        for (int put = 1; sorted->stones + put <= limit; put++) {
            uint8_t *before = neighbour(sorted, heap, put);
            if (*before == 0 || *before > *own + 1)
                *before = (uint8_t)(*own + 1);
        }
}

// The bot sees the heaps rotated, so that every slot is the best one now and then.
static bool bot_is_exact(const Sorted *sorted, int expected) {
    int count = 0;
    while (count < MAX_HEAPS && sorted->sizes[count] > 0)
        count++;
    int shift = (int)(positions % MAX_HEAPS);
    Position position = {0};
    for (int heap = 0; heap < count; heap++)
        position_add_heap(&position, sorted->sizes[(heap + shift) % count]);
    Move move = move_table_choose(&table, &position, UNLIMITED_TURNS);
    return count > 0 && position_allows(&position, move) &&
           *neighbour(sorted, (move.heap + shift) % count, -move.take) == expected - 1;
}

static void visit(const Sorted *sorted) {
    uint8_t *own = entry(sorted);
    if (*own == 0)
        solve_lost(sorted, own);
    if (sorted->stones == 0)
        return;
    positions++;
    lost += *own % 2 == 0;
    if (!bot_is_exact(sorted, *own) && mismatches++ == 0) {
        printf("first mismatch:");
        for (int heap = 0; heap < MAX_HEAPS && sorted->sizes[heap] > 0; heap++)
            printf(" %d", sorted->sizes[heap]);
        printf("\n");
    }
}

static void visit_all(Sorted *sorted, int heap, int stones, int largest) {
    if (heap == MAX_HEAPS) {
        visit(sorted);
        return;
    }
    int heaps = MAX_HEAPS - heap;
    for (int size = (stones + heaps - 1) / heaps; size <= largest && size <= stones; size++) {
        sorted->sizes[heap] = (uint8_t)size;
        visit_all(sorted, heap + 1, stones - size, size);
    }
}

// Always moves in the largest heap: when lost for "largest", and when won for "greedy".
static bool plant_wrong_rule(const char *name) {
    bool largest = strcmp(name, "largest") == 0;
    const uint8_t *by_size = &table.scores[LARGEST_HEAP_ROW * ROW_LENGTH];
    for (int nim_sum = 0; nim_sum < LARGEST_HEAP_ROW; nim_sum++)
        if (largest ? nim_sum == 0 : nim_sum != 0)
            memcpy(&table.scores[nim_sum * ROW_LENGTH], by_size, ROW_LENGTH);
    return largest || strcmp(name, "greedy") == 0;
}

static void print_grouped(uint64_t number) {
    if (number >= 1000)
        print_grouped(number / 1000);
    printf(number >= 1000 ? ",%03" PRIu64 : "%" PRIu64, number % 1000);
}

int main(int argc, char **argv) {
    uint64_t stones = MAX_STONES;
    move_table_fill(&table);
    if (argc > 3 || (argc > 1 && !number_parse(argv[1], strlen(argv[1]), MAX_STONES, &stones)) ||
        (argc > 2 && !plant_wrong_rule(argv[2]))) {
        fputs("Usage: verify [STONES [largest | greedy]]\n", stderr);
        return 2;
    }
    limit = (int)stones;
    count_ways();
    remoteness = calloc(first_index[limit + 1], 1);
    if (remoteness == NULL) {
        perror("verify");
        return 2;
    }
    for (Sorted sorted = {0}; sorted.stones <= limit; sorted.stones++)
        visit_all(&sorted, 0, sorted.stones, sorted.stones);
    free(remoteness);

    print_grouped(positions);
    printf(" positions, ");
    print_grouped(lost);
    printf(" lost, ");
    print_grouped(mismatches);
    printf(" mismatches\n");
    return mismatches > 0 || positions != first_index[limit + 1] - 1;
}
