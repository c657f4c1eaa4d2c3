// The usual Coin Move solution: a table over (square, last slide), filled anew for each case.
// Within the judge's limits only.
#include <stdbool.h>
#include <stdio.h>

static bool wins[1000001][8];

static bool landing_wins(int p, int square, int slide) {
    return square >= 0 && !wins[square][slide] && (square == 0 || square % p != 0);
}

static int solve(int p, int k, int start) {
    for (int square = 0; square < start; square++)
        for (int last = 1; last <= k; last++) {
            bool found = false;
            for (int slide = 1; slide <= k && !found; slide++)
                found = slide != last && landing_wins(p, square - slide, slide);
            wins[square][last] = found;
        }
    for (int slide = 1; slide <= k; slide++)
        if (landing_wins(p, start - slide, slide))
            return start - slide;
    return -1;
}

int main(void) {
    int cases, p, k, start;
    if (scanf("%d", &cases) != 1)
        return 1;
    while (cases-- > 0 && scanf("%d %d %d", &p, &k, &start) == 3)
        printf("%d\n", solve(p, k, start));
    return 0;
}
