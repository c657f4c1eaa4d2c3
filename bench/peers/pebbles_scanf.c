// Pebbles by the same rule as ours, with scanf for input and no checks.
#include <stdio.h>

int main(void) {
    int cases, count;
    if (scanf("%d", &cases) != 1)
        return 1;
    while (cases-- > 0 && scanf("%d", &count) == 1) {
        long long last = 0, size, sum = 0;
        for (; count > 0 && scanf("%lld", &size) == 1; count--, last = size)
            if (count % 2 == 1)
                sum ^= size - last;
        puts(sum != 0 ? "TAK" : "NIE");
    }
    return 0;
}
