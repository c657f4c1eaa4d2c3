#include "solve/coin_explain.h"

#include "solve/coin_case.h"
#include "solve/coin_cycle.h"

#include <inttypes.h>
#include <stdio.h>

enum { LARGEST_DRAWN = 100 };

static void print_moves(const CoinGame *game, uint64_t start) {
    CoinSlides slides = coin_solve(game, start);
    const char *separator = " ";
    printf("  winning first moves:%s", slides == 0 ? " none" : "");
    for (int slide = 1; slide <= game->reach; slide++)
        if (slides >> (slide - 1) & 1) {
            printf("%sslide %d to %" PRIu64, separator, slide, start - (uint64_t)slide);
            separator = ", ";
        }
    putchar('\n');
}

static void print_cycle(const CoinGame *game) {
    CoinCycle cycle = coin_cycle_find(game);
    printf("  cycle: period %s (%" PRIu64 " x P), after a lead-in of %s\n",
           total_text(cycle.period).digits, cycle.blocks, total_text(cycle.lead_in).digits);
}

static void print_row(const CoinGame *game, uint64_t square, bool is_start) {
    CoinSlides slides = coin_solve(game, square);
    bool marked = square > 0 && square % game->block == 0;
    printf("  %6" PRIu64, square);
    if (!marked || is_start)
        printf("%6c", slides != 0 ? 'W' : 'L');
    for (int barred = 1; !marked && barred <= game->reach; barred++)
        printf("%3c", (slides & ~(1 << (barred - 1))) != 0 ? 'W' : 'L');
    puts(marked ? "  marked" : "");
}

static void print_table(const CoinGame *game, uint64_t start) {
    puts("  W or L for the player to move, by the length of the last slide:");
    printf("  square  none");
    for (int slide = 1; slide <= game->reach; slide++)
        printf("%3d", slide);
    putchar('\n');
    for (uint64_t square = 0; square <= start; square++)
        print_row(game, square, square == start);
}

bool coin_explain_case(Cases *cases) {
    CoinGame game;
    uint64_t start;
    if (!coin_case_solve(cases, &game, &start))
        return false;
    print_moves(&game, start);
    print_cycle(&game);
    if (start <= LARGEST_DRAWN)
        print_table(&game, start);
    return true;
}
