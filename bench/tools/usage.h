// What Linux says that a game has used so far: this process, and every thread of the bot's group.
// They must all be confined to one CPU.
#ifndef BENCH_TOOLS_USAGE_H
#define BENCH_TOOLS_USAGE_H

#include <stdint.h>
#include <sys/types.h>

// A figure that the kernel does not give is 0. A thread is ready while it runs or waits for a CPU.
typedef struct {
    int64_t at_ns;
    int64_t bot_ready_ns; // of the thread that has been ready for longest
    int64_t referee_ready_ns;
    int64_t ran_ns;             // of them all, with the threads and children that have ended
    int64_t living_ns, bot_ns;  // how long the bot's living threads ran, and all of the bot
    int64_t idle_ns, stolen_ns; // of this CPU; a virtual machine's host steals
} Usage;

// With a group of 0, of this process alone.
Usage usage_now(pid_t group);

// Kills the group too. The kernel tells of a wait only when it ends, and that ends the last one.
Usage usage_at_kill(pid_t group);

// The least time that other programs must have kept the game from its CPU. For `spare_ns` the bot
// had no need of it.
int64_t usage_interference_ns(const Usage *before, const Usage *after, int64_t spare_ns);

// The most that a running process has held in memory; 0 for any other.
int64_t usage_peak_kib(pid_t pid);

#endif
