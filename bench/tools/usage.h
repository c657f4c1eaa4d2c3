// What Linux says that a game has used so far: the referee, and every thread of the bot's group.
#ifndef BENCH_TOOLS_USAGE_H
#define BENCH_TOOLS_USAGE_H

#include <stdint.h>
#include <sys/types.h>

// A figure that the kernel does not give is 0. A thread is ready while it runs or waits for a CPU.
typedef struct {
    int64_t bot_ready_ns; // of the thread that has been ready for longest
    int64_t referee_ready_ns;
    int64_t ran_ns;    // of them all, with the threads and children that have ended
    int64_t stolen_ns; // from this CPU, by a virtual machine's host
} Usage;

// With a group of 0, of the referee alone.
Usage usage_now(pid_t group);

// The least time that other programs must have kept the game from its CPU.
int64_t usage_taken_by_others(const Usage *before, const Usage *after);

// The most that a running process has held in memory; 0 for any other.
int64_t usage_peak_kib(pid_t pid);

#endif
