#include "solve/nim_report.h"

#include "nim/strategy.h"
#include "solve/analysis.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_HEAPS = 1000000 };

typedef struct {
    size_t count;
    uint64_t sizes[MOST_HEAPS];
} Heaps;

static bool read_heaps(Input *input, Heaps *heaps) {
    input->unit = "heap";
    heaps->count = 0;
    do {
        uint64_t size;
        input->unit_number++;
        if (!input_number(input, "a heap", 0, INPUT_LARGEST, &size))
            return false;
        if (heaps->count == MOST_HEAPS)
            return input_error(input, "more than %d heaps", MOST_HEAPS);
        heaps->sizes[heaps->count++] = size;
    } while (input_has_more(input));
    return true;
}

static void print_text_move(const Heaps *heaps, size_t heap, uint64_t take) {
    printf("take %" PRIu64 " from heap %zu, leaving %" PRIu64 "\n", take, heap + 1,
           heaps->sizes[heap] - take);
}

static void print_text(const Heaps *heaps, const Analysis *analysis) {
    printf("Winner: the %s player\n", analysis->nim_sum != 0 ? "first" : "second");
    printf("Nim-sum: %" PRIu64 "\n", analysis->nim_sum);
    printf("Moves left under best play: %s\n", total_text(analysis->moves_left).digits);
    fputs("Best move: ", stdout);
    if (analysis->best_take > 0)
        print_text_move(heaps, analysis->best_heap, analysis->best_take);
    else
        puts("none");
    printf("Winning moves:%s\n", analysis->nim_sum != 0 ? "" : " none");
    for (size_t heap = 0; heap < heaps->count; heap++) {
        uint64_t take = strategy_winning_take(analysis->nim_sum, heaps->sizes[heap]);
        if (take > 0) {
            fputs("  ", stdout);
            print_text_move(heaps, heap, take);
        }
    }
}

static void print_json_move(const char *before, size_t heap, uint64_t take) {
    printf("%s{\"heap\":%zu,\"take\":%" PRIu64 "}", before, heap + 1, take);
}

// By hand, since it holds no free text, and JSON libraries stop at 64 bits.
static void print_json(const Heaps *heaps, const Analysis *analysis) {
    printf("{\"winner\":\"%s\",\"nim_sum\":%" PRIu64 ",\"moves_left\":%s,\"best_move\":",
           analysis->nim_sum != 0 ? "first" : "second", analysis->nim_sum,
           total_text(analysis->moves_left).digits);
    if (analysis->best_take > 0)
        print_json_move("", analysis->best_heap, analysis->best_take);
    else
        fputs("null", stdout);
    fputs(",\"winning_moves\":[", stdout);
    for (size_t heap = 0, printed = 0; heap < heaps->count; heap++) {
        uint64_t take = strategy_winning_take(analysis->nim_sum, heaps->sizes[heap]);
        if (take > 0)
            print_json_move(printed++ > 0 ? "," : "", heap, take);
    }
    puts("]}");
}

int nim_report(Input *input, bool as_json) {
    static Heaps heaps; // only the pages that the input fills are ever touched
    if (!read_heaps(input, &heaps))
        return STATUS_ERROR;
    Analysis analysis = analysis_of(heaps.sizes, heaps.count);
    (as_json ? print_json : print_text)(&heaps, &analysis);
    return STATUS_OK;
}
