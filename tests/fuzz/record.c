// The reader of records: whatever it accepts can be written again, replayed and summed up.
#include "arena/record/record_file.h"
#include "arena/report/replay.h"
#include "arena/report/summary.h"
#include "fuzz/as_file.h"

static void use_game(void *context, const Game *game) {
    Stats *stats = context;
    stats_add(stats, game);
    g_autofree char *encoded = record_encode(stats->plan, game);
    if (encoded == NULL)
        abort();
    Replay replay = {game, {"a", "@b"}, stats->plan->settings.time_ms};
    replay_print(&replay, true);
    replay_print_transcript(&replay, SEAT_SECOND);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Plan plan = {0};
    g_autoptr(Stats) stats = stats_new(&plan, false);
    if (record_file_read(as_file(data, size), &plan, use_game, stats))
        summary_print(stats, "show");
    plan_destroy(&plan);
    return 0;
}
