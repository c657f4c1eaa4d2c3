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

// A part of a game, and how long the busy threads of load.h ran in it.
typedef struct {
    int64_t elapsed_ns, load_ns;
} Span;

// With a group of 0, of this process alone.
Usage usage_now(pid_t group);

// As usage_now, but with any wait for the CPU that the bot is still in. The kernel reports a wait
// only when it ends, so the group's leader is stopped for a moment, which makes it run.
Usage usage_at_forfeit(pid_t group);

// The least time that other programs must have kept the game from its CPU. The bot had no need of
// the CPU in the opponent's turns.
int64_t usage_interference_ns(const Usage *before, const Usage *after, Span opponents_turns);

// The most that a running process has held in memory; 0 for any other.
int64_t usage_peak_kib(pid_t pid);

#endif
