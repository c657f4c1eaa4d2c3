// Google Benchmark, for C. Each benchmark owns its timed loop, so the shim costs it nothing.
#ifndef BENCH_SHIM_H
#define BENCH_SHIM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *name;
    void (*loop)(const void *input, int64_t iterations);
    const void *input;
    int64_t items;      // of work in one iteration, such as turns in a game
    const char *method; // changes whenever the row stops being comparable with its past
} Benchmark;

// Takes Google Benchmark's own flags, and returns the exit status.
int shim_run(int argc, char **argv, const Benchmark *benchmarks, size_t count);

#ifdef __cplusplus
}
#endif

// Makes the compiler compute the value, and forget what it knows of memory.
#define SHIM_KEEP(value) __asm__ volatile("" : : "r"(value) : "memory")

// Makes the compiler forget the variable's value.
#define SHIM_FORGET(variable) __asm__ volatile("" : "+r"(variable))

#endif
