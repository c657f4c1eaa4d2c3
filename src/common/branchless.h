// Choices that compile to no branch, so that they take the same instructions either way.
// For the same reason, their callers join conditions with & and |, where && and || would branch.
#ifndef COMMON_BRANCHLESS_H
#define COMMON_BRANCHLESS_H

#include <stdbool.h>

static inline int int_select(bool condition, int if_true, int if_false) {
    int mask = -(int)condition; // all ones, or all zeros
    return if_false ^ ((if_true ^ if_false) & mask);
}

static inline int int_min(int a, int b) {
    return a < b ? a : b;
}

static inline int int_max(int a, int b) {
    return a > b ? a : b;
}

#endif
