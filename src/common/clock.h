// Monotonic time, in nanoseconds.
#ifndef COMMON_CLOCK_H
#define COMMON_CLOCK_H

#include <stdint.h>
#include <time.h>
#ifdef _WIN32
#include <windows.h>
#endif

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_S  INT64_C(1000000000)

#ifdef _WIN32
// MinGW has clock_gettime only in its threads library, which is a DLL that Windows lacks.
static inline int64_t clock_now_ns(void) {
    LARGE_INTEGER ticks, ticks_per_s;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_s);
    return (int64_t)((double)ticks.QuadPart * NS_PER_S / (double)ticks_per_s.QuadPart);
}
#else
// Linux answers from the vDSO, without a system call.
static inline int64_t clock_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NS_PER_S + now.tv_nsec;
}
#endif

#endif
