// A bot that takes one stone a turn from the largest heap, with the fault that its first argument
// names. Some faults keep their state in the file that the second names.
//
//   initialiser, main, first-turn   sleeps there
//   cache        sleeps before OK if the file is missing, and writes it
//   turn-cache   does so on its first turn, and gives up two equal heaps in one move
//   budget       sleeps for a hundredth of its clock on each turn, down to a reserve
//   flaky        exits with 3 at the end of every third whole run
//   child        leaves a child running, and adds its id to the file
//   no-preload   exits with 3 under a preloaded library
//   resign       has no fault, but gives up two equal heaps in one move
#include "common/protocol.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SLEEP_US = 20000 };
enum { RESERVE_MS = 900, CHILD_SECONDS = 120 };

static const char *fault = "", *file = "";
static int count, heaps[10], turns;

static bool has(const char *name) {
    return strcmp(fault, name) == 0;
}

// glibc passes an initialiser the arguments of main.
__attribute__((constructor)) static void initialise(int argc, char **argv) {
    fault = argc > 1 ? argv[1] : "";
    file = argc > 2 ? argv[2] : "";
    if (has("initialiser"))
        usleep(SLEEP_US);
}

// Returns the file's size before.
static long add_line(int number) {
    FILE *stream = fopen(file, "a");
    if (stream == NULL)
        exit(1);
    long size = ftell(stream);
    fprintf(stream, "%d\n", number);
    fclose(stream);
    return size;
}

static void leave_a_child(void) {
    pid_t child = fork();
    if (child == 0) {
        sleep(CHILD_SECONDS);
        _exit(0);
    }
    add_line(child);
}

static void move(int my_time_ms) {
    if (has("first-turn") && turns == 0)
        usleep(SLEEP_US);
    if (has("turn-cache") && turns == 0 && add_line(0) == 0)
        usleep(SLEEP_US);
    if (has("budget") && my_time_ms > RESERVE_MS)
        usleep((useconds_t)my_time_ms * 1000 / 100);
    int largest = 0;
    for (int heap = 0; heap < count; heap++)
        if (heaps[heap] > heaps[largest])
            largest = heap;
    int take = (has("resign") || has("turn-cache")) && heaps[0] == heaps[1] ? heaps[largest] : 1;
    heaps[largest] -= take;
    printf(REPLY_MOVE "%d %d\n", largest + 1, take);
    turns++;
}

static void play(void) {
    char word[16];
    int my_time_ms, heap, take;
    while (scanf("%15s", word) == 1 && strcmp(word, WORD_FINISH) != 0) {
        if (strcmp(word, WORD_READY) == 0)
            puts(REPLY_READY);
        else if (strcmp(word, WORD_TURN) == 0 && scanf("%d", &my_time_ms) == 1)
            move(my_time_ms);
        else if (strcmp(word, WORD_OPP_REMOVE) == 0 && scanf("%d %d", &heap, &take) == 2)
            heaps[heap - 1] -= take;
        fflush(stdout);
    }
}

int main(void) {
    if (has("main"))
        usleep(SLEEP_US);
    if (has("cache") && add_line(0) == 0)
        usleep(SLEEP_US);
    if (has("child"))
        leave_a_child();
    if (has("no-preload") && getenv("LD_PRELOAD") != NULL)
        return 3;
    if (scanf("%d", &count) != 1)
        return 1;
    for (int heap = 0; heap < count; heap++)
        if (scanf("%d", &heaps[heap]) != 1)
            return 1;
    // Only a whole run, and the trial before the first, start from a single stone.
    bool whole_run = count == 1 && heaps[0] == 1;
    play();
    if (has("flaky") && whole_run && add_line(0) / (long)strlen("0\n") % 3 == 2)
        return 3;
    return 0;
}
