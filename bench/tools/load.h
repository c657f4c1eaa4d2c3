// Busy threads, which compete with a bot for the CPU as other programs would. Since they belong to
// this process, usage.h counts their time as the game's own, and they stop and end with it.
#ifndef BENCH_TOOLS_LOAD_H
#define BENCH_TOOLS_LOAD_H

#include <stdint.h>

// They go on from game to game: begun afresh, they could miss a short one altogether.
void load_set(int threads);

// A clock that runs while they have the CPU. Without a load it is 0, and costs no system call.
int64_t load_ran_ns(void);

#endif
