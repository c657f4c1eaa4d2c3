// A bot that plays perfectly, and wastes time where its first argument says: in "initialiser",
// "first-turn" or "every-turn". With "greedy" it plays other moves, and with "resign" it
// empties a heap when lost. With "sweep" it always does.
#include "common/protocol.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { WASTE_US = 50000, WASTE_ROUNDS = 1000 };

static const char *fault = "";
static int count, heaps[10];

static int has(const char *name) {
    return strcmp(fault, name) == 0;
}

// glibc passes an initialiser the arguments of main.
__attribute__((constructor)) static void initialise(int argc, char **argv) {
    fault = argc > 1 ? argv[1] : "";
    if (has("initialiser"))
        usleep(WASTE_US);
}

static void move(int turn) {
    if (has("first-turn") && turn == 0)
        usleep(WASTE_US);
    for (volatile int i = 0; has("every-turn") && i < WASTE_ROUNDS; i++) {
    }
    int sum = 0, heap = 0, take = has("resign") || has("sweep") ? 100 : 1 + has("greedy");
    for (int i = 0; i < count; i++) {
        sum ^= heaps[i];
        heap = heaps[i] > heaps[heap] ? i : heap;
    }
    take = take < heaps[heap] ? take : heaps[heap];
    for (int i = 0; i < count; i++)
        if (!has("sweep") && (heaps[i] ^ sum) < heaps[i]) {
            heap = i;
            take = heaps[i] - (heaps[i] ^ sum);
        }
    heaps[heap] -= take;
    printf(REPLY_MOVE "%d %d\n", heap + 1, take);
}

int main(void) {
    if (scanf("%d", &count) != 1)
        return 1;
    for (int i = 0; i < count; i++)
        if (scanf("%d", &heaps[i]) != 1)
            return 1;
    char word[16];
    for (int turn = 0, heap, take; scanf("%15s", word) == 1 && strcmp(word, WORD_FINISH) != 0;) {
        if (strcmp(word, WORD_READY) == 0)
            puts(REPLY_READY);
        else if (strcmp(word, WORD_TURN) == 0)
            move(turn++);
        else if (strcmp(word, WORD_OPP_REMOVE) == 0 && scanf("%d %d", &heap, &take) == 2)
            heaps[heap - 1] -= take;
        fflush(stdout);
    }
    return 0;
}
