// The C++ peer without its pipes, for the benchmarks in C.
#ifndef PEERS_IN_PROCESS_H
#define PEERS_IN_PROCESS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Plays the judge's side of a game so many times. Returns the bytes that the last game wrote.
size_t textbook_replay(const char *input, size_t length, int64_t games);

#ifdef __cplusplus
}
#endif

#endif
