#include "solve/nim/report.h"

#include "nim/strategy.h"

enum { MOST_DRAWN = 100 };

NimAnalysis nim_analyze(const uint64_t *heaps, size_t count) {
    NimAnalysis analysis = {.heaps = heaps, .count = count};
    for (size_t heap = 0; heap < count; heap++) {
        analysis.nim_sum ^= heaps[heap];
        analysis.moves_left += heaps[heap];
    }
    uint64_t best_score = 0;
    for (size_t heap = 0; heap < count; heap++) {
        uint64_t score = strategy_score(analysis.nim_sum, heaps[heap]);
        if (score > best_score) {
            best_score = score;
            analysis.best_heap = heap;
        }
    }
    if (best_score > 0) {
        analysis.best_take = strategy_take(analysis.nim_sum, heaps[analysis.best_heap]);
        // Every move after the first takes one stone.
        analysis.moves_left -= analysis.best_take - 1;
    }
    return analysis;
}

static void print_text_move(const NimAnalysis *analysis, size_t heap, uint64_t take) {
    printf("take %" PRIu64 " from heap %zu, leaving %" PRIu64 "\n", take, heap + 1,
           analysis->heaps[heap] - take);
}

static void print_text(const NimAnalysis *analysis) {
    printf("Winner: the %s player\n", analysis->nim_sum != 0 ? "first" : "second");
    printf("Nim-sum: %" PRIu64 "\n", analysis->nim_sum);
    fputs("Moves left under best play: ", stdout);
    total_print(analysis->moves_left);
    fputs("\nBest move: ", stdout);
    if (analysis->best_take > 0)
        print_text_move(analysis, analysis->best_heap, analysis->best_take);
    else
        puts("none");
    printf("Winning moves:%s\n", analysis->nim_sum != 0 ? "" : " none");
    for (size_t heap = 0; heap < analysis->count; heap++) {
        uint64_t take = strategy_winning_take(analysis->nim_sum, analysis->heaps[heap]);
        if (take > 0) {
            fputs("  ", stdout);
            print_text_move(analysis, heap, take);
        }
    }
}

static void print_bits(uint64_t number, int width) {
    fputs("  ", stdout);
    for (int bit = width - 1; bit >= 0; bit--)
        putchar(number >> bit & 1 ? '1' : '0');
}

// Ends a row of the drawing. `all_bits` is the OR of the heaps, which no row is wider than.
static void print_row(uint64_t before, uint64_t after, uint64_t all_bits) {
    int width = 64 - __builtin_clzll(all_bits | 1);
    printf("  %*" PRIu64, snprintf(NULL, 0, "%" PRIu64, all_bits), before);
    print_bits(before, width);
    if (after != before) {
        fputs("  ->", stdout);
        print_bits(after, width);
    }
    putchar('\n');
}

static void print_binary(const NimAnalysis *analysis) {
    uint64_t all_bits = 0, nim_sum_after = 0;
    for (size_t heap = 0; heap < analysis->count; heap++)
        all_bits |= analysis->heaps[heap];
    int place_width = snprintf(NULL, 0, "%zu", analysis->count);
    puts(analysis->best_take > 0 ? "In binary, before and after the best move:" : "In binary:");
    for (size_t heap = 0; heap < analysis->count; heap++) {
        bool best = heap == analysis->best_heap;
        uint64_t size = analysis->heaps[heap], after = size - (best ? analysis->best_take : 0);
        nim_sum_after ^= after;
        if (best || analysis->count <= MOST_DRAWN) {
            printf("  heap %*zu", place_width, heap + 1);
            print_row(size, after, all_bits);
        }
    }
    if (analysis->count > MOST_DRAWN)
        printf("  and %zu more heaps\n", analysis->count - 1);
    printf("  XOR  %*s", place_width, "");
    print_row(analysis->nim_sum, nim_sum_after, all_bits);
}

static void print_reason(const NimAnalysis *analysis) {
    size_t place = analysis->best_heap + 1;
    uint64_t size = analysis->heaps[analysis->best_heap], nim_sum = analysis->nim_sum;
    puts("Why:");
    if (analysis->best_take == 0)
        puts("  No stone is left, so the first player cannot move, and loses.");
    else if (nim_sum != 0)
        printf("  A move wins if it makes the XOR 0: no reply keeps it 0, and the game ends at 0.\n"
               "  Each heap with a 1 in the column of the XOR's first 1 has such a move.\n"
               "  In heap %zu it leaves %" PRIu64 " XOR %" PRIu64 " = %" PRIu64 ".\n"
               "  The loser can then hold every move to one stone, so the largest take wins\n"
               "  soonest, and no winning move takes more than %" PRIu64 ".\n",
               place, size, nim_sum, size ^ nim_sum, analysis->best_take);
    else
        printf("  The XOR is 0. Every move changes that, and the reply restores it, so all lose.\n"
               "  No heap has a 1 further right than heap %zu. After one stone is taken from it,\n"
               "  every winning reply takes one stone too. So the game lasts one move for each\n"
               "  stone, and none lasts longer.\n",
               place);
}

static void print_json_move(const char *before, size_t heap, uint64_t take) {
    printf("%s{\"heap\":%zu,\"take\":%" PRIu64 "}", before, heap + 1, take);
}

// By hand, since it holds no free text, and JSON libraries stop at 64 bits.
static void print_json(const NimAnalysis *analysis) {
    printf("{\"winner\":\"%s\",\"nim_sum\":%" PRIu64 ",\"moves_left\":",
           analysis->nim_sum != 0 ? "first" : "second", analysis->nim_sum);
    total_print(analysis->moves_left);
    fputs(",\"best_move\":", stdout);
    if (analysis->best_take > 0)
        print_json_move("", analysis->best_heap, analysis->best_take);
    else
        fputs("null", stdout);
    fputs(",\"winning_moves\":[", stdout);
    for (size_t heap = 0, printed = 0; heap < analysis->count; heap++) {
        uint64_t take = strategy_winning_take(analysis->nim_sum, analysis->heaps[heap]);
        if (take > 0)
            print_json_move(printed++ > 0 ? "," : "", heap, take);
    }
    puts("]}");
}

void nim_report(Input *input, bool as_json, bool explain) {
    size_t count;
    const uint64_t *heaps = nim_read_heaps(input, &count);
    if (heaps == NULL)
        return;
    NimAnalysis analysis = nim_analyze(heaps, count);
    if (as_json)
        print_json(&analysis);
    else
        print_text(&analysis);
    if (explain) {
        print_binary(&analysis);
        print_reason(&analysis);
    }
}
