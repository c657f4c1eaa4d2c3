#include "arena/report/standings.h"

#include <math.h>
#include <stdlib.h>

// The exact method's time grows with the square of the leads that are not 0. Past this many, the
// normal approximation is as good.
enum { MOST_EXACT = 2000 };

// The chance that the leads which a coin makes negative add up to `deficit` or less.
static double exact_tail(const int *leads, size_t count, int deficit) {
    double *chance_of = g_new0(double, (size_t)deficit + 1); // by their sum so far
    chance_of[0] = 1;
    for (size_t i = 0; i < count; i++) {
        int size = abs(leads[i]);
        if (size == 0)
            continue;
        for (int sum = deficit; sum >= 0; sum--)
            chance_of[sum] = (chance_of[sum] + (sum >= size ? chance_of[sum - size] : 0)) / 2;
    }
    double tail = 0;
    for (int sum = 0; sum <= deficit; sum++)
        tail += chance_of[sum];
    g_free(chance_of);
    return tail;
}

double sign_test(const int *leads, size_t count) {
    double total = 0, deficit = 0, squares = 0, smallest = INFINITY;
    size_t unequal = 0;
    for (size_t i = 0; i < count; i++) {
        if (leads[i] == 0)
            continue;
        unequal++;
        total += leads[i];
        deficit += MAX(-leads[i], 0);
        squares += leads[i] * leads[i];
        smallest = fmin(smallest, abs(leads[i]));
    }
    if (total <= 0)
        return 1;
    if (unequal <= MOST_EXACT)
        return 2 * exact_tail(leads, count, (int)deficit);
    // Totals lie twice the smallest lead apart, so that lead is the continuity correction.
    return erfc((total - smallest) / sqrt(2 * squares));
}
