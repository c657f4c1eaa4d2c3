#include "solve/coin_move/report.h"

enum { LARGEST_DRAWN = 100 };

// Floyd's method: a walker at double speed meets a slow one inside the cycle.
static uint64_t period_in_blocks(const CoinGame *game) {
    CoinWindow slow = coin_first_window(game), fast = slow;
    do {
        slow = coin_next_block(game, slow);
        fast = coin_next_block(game, coin_next_block(game, fast));
    } while (!coin_same_window(slow, fast));
    uint64_t blocks = 0;
    do {
        fast = coin_next_block(game, fast);
        blocks++;
    } while (!coin_same_window(slow, fast));
    return blocks;
}

// Both windows start a block, and are equal a block later. Once equal, they stay so.
static uint64_t squares_until_same(const CoinGame *game, CoinWindow a, CoinWindow b) {
    uint64_t low = 0, high = game->block;
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        if (coin_same_window(coin_skip(game, a, middle), coin_skip(game, b, middle)))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

CoinCycle coin_find_cycle(const CoinGame *game) {
    CoinCycle cycle = {.blocks = period_in_blocks(game)};
    CoinWindow early = coin_first_window(game), late = early;
    for (uint64_t i = 0; i < cycle.blocks; i++)
        late = coin_next_block(game, late);
    for (;;) {
        CoinWindow next_early = coin_next_block(game, early),
                   next_late = coin_next_block(game, late);
        if (coin_same_window(next_early, next_late))
            break;
        early = next_early;
        late = next_late;
        cycle.lead_in += game->block;
    }
    cycle.lead_in += squares_until_same(game, early, late);
    // Blocks start at square 1, and a window shows the squares below its own. The result is
    // positive: square 0, the one unmarked multiple of P, never repeats.
    cycle.lead_in -= (Total)game->max_slide - 1;
    return cycle;
}

static void print_moves(const CoinGame *game, uint64_t start) {
    CoinSlides slides = coin_solve(game, start);
    const char *separator = " ";
    printf("  winning first moves:%s", slides == 0 ? " none" : "");
    for (int slide = 1; slide <= game->max_slide; slide++)
        if (slides >> (slide - 1) & 1) {
            printf("%sslide %d to %" PRIu64, separator, slide, start - (uint64_t)slide);
            separator = ", ";
        }
    putchar('\n');
}

static void print_cycle(const CoinGame *game) {
    CoinCycle cycle = coin_find_cycle(game);
    fputs("  cycle: period ", stdout);
    total_print((Total)cycle.blocks * game->block);
    printf(" (%" PRIu64 " x P), after a lead-in of ", cycle.blocks);
    total_print(cycle.lead_in);
    putchar('\n');
}

static void print_row(const CoinGame *game, uint64_t square, bool is_start) {
    CoinSlides slides = square > 0 ? coin_solve(game, square) : 0;
    bool marked = square > 0 && square % game->block == 0;
    printf("  %6" PRIu64, square);
    if (!marked || is_start)
        printf("%6c", slides != 0 ? 'W' : 'L');
    for (int barred = 1; !marked && barred <= game->max_slide; barred++)
        printf("%3c", (slides & ~(1 << (barred - 1))) != 0 ? 'W' : 'L');
    puts(marked ? "  marked" : "");
}

static void print_table(const CoinGame *game, uint64_t start) {
    puts("  W or L for the player to move, by the length of the last slide:");
    printf("  square  none");
    for (int slide = 1; slide <= game->max_slide; slide++)
        printf("%3d", slide);
    putchar('\n');
    for (uint64_t square = 0; square <= start; square++)
        print_row(game, square, square == start);
}

static bool read_case(Input *input, CoinGame *game, uint64_t *start) {
    uint64_t max_slide;
    if (!input_number(input, "P", 1, INPUT_MAX, &game->block) ||
        !input_number(input, "K", 1, COIN_MAX_SLIDE, &max_slide))
        return false;
    game->max_slide = (int)max_slide;
    return input_number(input, "S", 1, INPUT_MAX, start);
}

void coin_report(Input *input, bool explain) {
    Cases cases = {.input = input};
    CoinGame game;
    uint64_t start;
    while (cases_next(&cases) && read_case(input, &game, &start) && cases_check_lines(&cases)) {
        printf("%" PRId64 "\n", coin_answer(&game, start));
        if (!explain)
            continue;
        print_moves(&game, start);
        print_cycle(&game);
        if (start <= LARGEST_DRAWN)
            print_table(&game, start);
    }
}
