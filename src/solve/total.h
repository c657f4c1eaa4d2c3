// A count that may pass 64 bits.
#ifndef SOLVE_TOTAL_H
#define SOLVE_TOTAL_H

#include <stdio.h>

__extension__ typedef unsigned __int128 Total;

// printf has no format for it.
static inline void total_print(Total total) {
    if (total >= 10)
        total_print(total / 10);
    putchar('0' + (int)(total % 10));
}

#endif
