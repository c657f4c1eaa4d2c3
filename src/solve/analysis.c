#include "solve/analysis.h"

#include "nim/strategy.h"

Analysis analysis_of(const uint64_t *heaps, size_t count) {
    Analysis analysis = {0};
    for (size_t heap = 0; heap < count; heap++) {
        analysis.nim_sum ^= heaps[heap];
        total_add(&analysis.moves_left, (int64_t)heaps[heap]);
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
        total_add(&analysis.moves_left, 1 - (int64_t)analysis.best_take);
    }
    return analysis;
}
