// A model of a contestant's search bot. It burns a set time of CPU where the real one would search,
// so it costs the same on every machine. searchers.txt lists ten that can all lose on time.
//
//   searcher GAUGE LIMIT OPENING TABLE MEMO NS
//
//   GAUGE LIMIT  it searches once stones, largest (heap), heaps or positions are at most LIMIT
//   OPENING      until then it takes: one (of the first heap), half or all (of the largest)
//   TABLE        plain visits every position below this one; sorted ignores the heaps' order;
//                none thinks for a fixed time, and keeps to its OPENING all game
//   MEMO         kept: only the first search costs; lost: every turn searches again
//   NS           the time of one step
#include "common/protocol.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int count, heaps[10];

static int is(const char *word, const char *other) {
    return strcmp(word, other) == 0;
}

static int begins(const char *line, const char *word) {
    return strncmp(line, word, strlen(word)) == 0;
}

static int largest(void) {
    int best = 0;
    for (int i = 0; i < count; i++)
        best = heaps[i] > heaps[best] ? i : best;
    return best;
}

static double gauge(const char *name) {
    double stones = 0, live = 0, positions = 1;
    for (int i = 0; i < count; i++) {
        stones += heaps[i];
        live += heaps[i] > 0;
        positions *= heaps[i] + 1;
    }
    if (is(name, "largest"))
        return heaps[largest()];
    return is(name, "stones") ? stones : is(name, "heaps") ? live : positions;
}

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static double sorted_positions(void) {
    int sizes[10];
    double ending_in[101] = {1}, total = 0;
    memcpy(sizes, heaps, sizeof sizes);
    qsort(sizes, (size_t)count, sizeof *sizes, ascending);
    for (int i = 0; i < count; i++)
        for (int size = 1; size <= sizes[i]; size++)
            ending_in[size] += ending_in[size - 1];
    for (int size = 0; size <= 100; size++)
        total += ending_in[size];
    return total;
}

static double cpu_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void think(const char *table, double step_ns) {
    double positions = is(table, "sorted") ? sorted_positions() : gauge("positions");
    double steps = is(table, "none") ? 1 : positions * gauge("stones");
    for (double end_ns = cpu_ns() + steps * step_ns; cpu_ns() < end_ns;) {
    }
}

static void play(int heap, int take) {
    heaps[heap] -= take;
    printf(REPLY_MOVE "%d %d\n", heap + 1, take);
}

static void play_opening(const char *opening) {
    int first = 0, size = heaps[largest()];
    while (heaps[first] == 0)
        first++;
    if (is(opening, "one"))
        play(first, 1);
    else
        play(largest(), is(opening, "all") ? size : (size + 1) / 2);
}

static void play_soundly(void) {
    int nim_sum = 0, heap = 0;
    for (int i = 0; i < count; i++)
        nim_sum ^= heaps[i];
    while (heap < count && (heaps[heap] ^ nim_sum) >= heaps[heap])
        heap++;
    if (heap < count)
        play(heap, heaps[heap] - (heaps[heap] ^ nim_sum));
    else
        play(largest(), 1);
}

int main(int argc, char **argv) {
    char line[256];
    int heap, take, has_searched = 0;
    if (argc != 7 || scanf("%d", &count) != 1 || count < 1 || count > 10)
        return 2;
    for (int i = 0; i < count; i++)
        if (scanf("%d", &heaps[i]) != 1)
            return 2;
    while (fgets(line, sizeof line, stdin) && !begins(line, WORD_FINISH)) {
        if (begins(line, WORD_READY))
            puts(REPLY_READY);
        if (sscanf(line, WORD_OPP_REMOVE " %d %d", &heap, &take) == 2)
            heaps[heap - 1] -= take;
        if (begins(line, WORD_TURN)) {
            int searches = gauge(argv[1]) <= strtod(argv[2], NULL);
            if (searches && !(has_searched && is(argv[5], "kept")))
                think(argv[4], strtod(argv[6], NULL));
            has_searched |= searches;
            if (searches && !is(argv[4], "none"))
                play_soundly();
            else
                play_opening(argv[3]);
        }
        fflush(stdout);
    }
}
