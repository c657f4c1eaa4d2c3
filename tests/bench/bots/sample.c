// A bot that wins when it can, with the one fault that its first argument names. See waste_time.
// With "greedy" it takes two when lost, and with "resign" a whole heap. With "sweep" it always
// does.
#include "common/protocol.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WASTE_US = 50000, LONG_STALL_US = 550000, WASTE_ROUNDS = 1000, HOARD_BYTES = 64 << 20 };

static const char *fault = "", *marker = "";
static int count, heaps[10];

static bool has(const char *name) {
    return strcmp(fault, name) == 0;
}

static void spin(int rounds) {
    for (volatile int i = 0; i < rounds; i++) {
    }
}

// True for only one run, ever, of all that share the marker file.
static bool is_first_time(void) {
    return open(marker, O_CREAT | O_EXCL, 0600) >= 0;
}

// glibc passes an initialiser the arguments of main.
__attribute__((constructor)) static void initialise(int argc, char **argv) {
    fault = argc > 1 ? argv[1] : "";
    marker = argc > 2 ? argv[2] : "";
    if (has("initialiser"))
        usleep(WASTE_US);
    if (has("fork-after-work"))
        spin(1000 * WASTE_ROUNDS);
}

static void waste_time(int turn, bool won) {
    if ((has("first-turn") && turn == 1) || (has("tenth-turn") && turn == 10))
        usleep(WASTE_US);
    if (turn == 1 && ((has("when-won") && won) || (has("resign-slowly") && !won)))
        usleep(WASTE_US);
    if (has("every-turn"))
        spin(WASTE_ROUNDS);
    if (has("random-work"))
        spin(getpid() % 97 * WASTE_ROUNDS);
    if ((has("three-heaps") && count == 3 && turn == 1) || (has("stall-once") && is_first_time()))
        usleep(LONG_STALL_US);
    if ((has("ten-heaps") && count == 10) || (has("hang-once") && is_first_time()))
        pause();
    if ((has("crash-once") && is_first_time()) || (has("crash-late") && turn == 10))
        abort();
    if (has("fork") || has("fork-after-work")) {
        if (fork() == 0)
            _exit(0);
        wait(NULL);
    }
}

// It is freed again, so that only a true peak shows it.
static void hoard(void) {
    volatile char *bytes = malloc(HOARD_BYTES);
    for (int i = 0; bytes != NULL && i < HOARD_BYTES; i += 4096)
        bytes[i] = 1;
    free((char *)bytes);
}

static void move(int turn) {
    int sum = 0, heap = 0;
    for (int i = 0; i < count; i++) {
        sum ^= heaps[i];
        heap = heaps[i] > heaps[heap] ? i : heap;
    }
    waste_time(turn, sum != 0);
    if (has("hoard") && turn == 2)
        hoard();

    int take = has("greedy") && heaps[heap] > 1 ? 2 : 1;
    if (has("resign") || has("resign-slowly") || has("sweep"))
        take = heaps[heap];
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
    int turn = 0, heap, take;
    while (scanf("%15s", word) == 1 && strcmp(word, WORD_FINISH) != 0) {
        if (strcmp(word, WORD_READY) == 0)
            puts(REPLY_READY);
        else if (strcmp(word, WORD_TURN) == 0)
            move(++turn);
        else if (strcmp(word, WORD_OPP_REMOVE) == 0 && scanf("%d %d", &heap, &take) == 2)
            heaps[heap - 1] -= take;
        fflush(stdout);
    }
    return 0;
}
