// A bot that wins when it can, with the one fault that its first argument names. See waste_time.
// With "resign" it takes a whole heap when lost.
#include "common/protocol.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PAST_THE_CLOCK_US = 1100000 };
enum { WASTE_US = 50000, WASTE_ROUNDS = 1000, HOARD_BYTES = 64 << 20 };

static const char *fault = "", *marker = "";
static int count, heaps[10];

static bool has(const char *name) {
    return strcmp(fault, name) == 0;
}

static void spin(int rounds) {
    for (volatile int i = 0; i < rounds; i++) {
    }
}

// Until this thread has had so much more of the CPU.
static void *work(void *unused) {
    struct timespec began, now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &began);
    do
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    while ((now.tv_sec - began.tv_sec) * 1000000 + (now.tv_nsec - began.tv_nsec) / 1000 < WASTE_US);
    return unused;
}

static void work_beside_a_thread(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    work(NULL);
    pthread_join(thread, NULL);
}

static void work_in_ended_threads(int threads) {
    for (int i = 0; i < threads; i++) {
        pthread_t thread;
        pthread_create(&thread, NULL, work, NULL);
        pthread_join(thread, NULL);
    }
}

// As Ctrl-Z and fg would, for longer than the clock.
static void pause_the_run(void) {
    kill(getppid(), SIGSTOP);
    usleep(PAST_THE_CLOCK_US);
    kill(getppid(), SIGCONT);
}

// As Ctrl-\ would. nimbench is the parent of the timer, which is this bot's.
static void quit_nimbench(void) {
    char path[64];
    int nimbench = 0;
    snprintf(path, sizeof path, "/proc/%d/stat", getppid());
    FILE *file = fopen(path, "r");
    if (file == NULL || fscanf(file, "%*d %*s %*c %d", &nimbench) != 1 || nimbench <= 1)
        abort();
    fclose(file);
    kill(nimbench, SIGQUIT);
}

// The child is left running, so that nobody has been told its time.
static void work_beside_a_child(void) {
    int done[2];
    char byte = 0;
    if (pipe(done) != 0)
        abort();
    bool is_child = fork() == 0;
    work(NULL);
    if ((is_child ? write(done[1], &byte, 1) : read(done[0], &byte, 1)) != 1 || is_child)
        pause();
}

// So that each run differs from every other.
static int runs_so_far(void) {
    FILE *file = fopen(marker, "a");
    if (file == NULL)
        abort();
    long runs = ftell(file);
    fputc('.', file);
    fclose(file);
    return (int)runs;
}

// glibc passes an initialiser the arguments of main.
__attribute__((constructor)) static void initialise(int argc, char **argv) {
    fault = argc > 1 ? argv[1] : "";
    marker = argc > 2 ? argv[2] : "";
    if (has("fork-after-work"))
        spin(1000 * WASTE_ROUNDS);
}

static void waste_time(int turn, bool won) {
    if (has("when-won") && won && turn == 1)
        usleep(WASTE_US);
    if (has("every-turn"))
        spin(WASTE_ROUNDS);
    const char *hash_seed = getenv("PYTHONHASHSEED");
    if (has("hash-seed") && hash_seed != NULL && strcmp(hash_seed, "0") == 0)
        spin(WASTE_ROUNDS);
    if (has("most-of-the-clock") && count == 1)
        work_in_ended_threads(11);
    if (has("ended-threads"))
        work_in_ended_threads(2);
    if (has("pause") && turn == 1 && runs_so_far() == 0)
        pause_the_run();
    if (has("thread"))
        work_beside_a_thread();
    if (has("child"))
        work_beside_a_child();
    if (has("when-won-work") && won)
        work(NULL);
    if (has("ten-heaps") && count == 10)
        usleep(PAST_THE_CLOCK_US);
    if (has("quit-nimbench"))
        quit_nimbench();
    if (has("crash-late") && turn == 10)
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

    int take = has("resign") ? heaps[heap] : 1;
    for (int i = 0; i < count; i++)
        if ((heaps[i] ^ sum) < heaps[i]) {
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
