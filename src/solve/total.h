// A sum that may pass 64 bits, kept in base 10^18 so that it prints without a division.
#ifndef SOLVE_TOTAL_H
#define SOLVE_TOTAL_H

#include <stdint.h>

// All zero is 0.
typedef struct {
    int64_t high, low;
} Total;

typedef struct {
    char digits[40];
} TotalText;

// The amount is from -10^18 to 10^18.
void total_add(Total *total, int64_t amount);

// The total must not be negative.
TotalText total_text(Total total);

#endif
