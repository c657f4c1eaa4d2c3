// The sign-flip test: whether one bot's leads over another, start by start, could be luck.
#ifndef ARENA_REPORT_SIGN_TEST_H
#define ARENA_REPORT_SIGN_TEST_H

#include <stddef.h>

// The two-sided p-value: the chance of a total as far from 0, if a coin gave each lead its sign.
// It is 1 unless the total is positive.
double sign_test(const int *leads, size_t count);

#endif
