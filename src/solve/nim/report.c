#include "solve/nim/report.h"

#include "nim/strategy.h"

enum { MOST_HEAPS = 1000000 };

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
        analysis.best_take = strategy_take(analysis.nim_sum, best_score);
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

// Leaves their number in input->item.
static bool read_heaps(Input *input, uint64_t heaps[MOST_HEAPS]) {
    input->item_name = "heap";
    do {
        uint64_t size;
        input->item++;
        if (!input_number(input, "a heap", 0, INPUT_MAX, &size))
            return false;
        if (input->item > MOST_HEAPS)
            return input_error(input, "more than %d heaps", MOST_HEAPS);
        heaps[input->item - 1] = size;
    } while (input_has_more(input));
    return !ferror(input->file);
}

void nim_report(Input *input, bool as_json) {
    static uint64_t heaps[MOST_HEAPS]; // only the pages that the input fills are ever touched
    if (!read_heaps(input, heaps))
        return;
    NimAnalysis analysis = nim_analyze(heaps, input->item);
    (as_json ? print_json : print_text)(&analysis);
}
