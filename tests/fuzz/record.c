// The reader of records: whatever it accepts can be written again, replayed and summed up.
#include "arena/record/record_file.h"
#include "arena/report/replay.h"
#include "arena/report/summary.h"
#include "fuzz/as_file.h"

static void use_game(void *context, const Game *game) {
    static const BotSpec BOT = {0};
    Plan plan = *(const Plan *)context;
    for (int bot = 0; bot < plan.bot_count; bot++)
        plan.bots[bot] = &BOT;
    g_autofree char *encoded = record_encode(&plan, game);
    if (encoded == NULL)
        abort();
    Replay replay = {game, {"a", "@b"}, plan.settings.time_ms};
    replay_print(&replay, true);
    replay_print_transcript(&replay, SEAT_SECOND);
}

static void count_game(void *stats, const Game *game) {
    stats_add(stats, game);
}

// Statistics are slow to set up, so only a record that was accepted is read again for them.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Plan plan = {0}, again = {0};
    const char *path = as_file(data, size);
    if (record_file_read(path, &plan, use_game, &plan)) {
        g_autoptr(Stats) stats = stats_new(&again);
        record_file_read(path, &again, count_game, stats);
        Commands commands = {.show_game = "show"};
        for (int bot = 0; bot < MAX_BOTS; bot++)
            commands.check[bot] = "check";
        summary_print(stats, &commands);
    }
    plan_destroy(&plan);
    plan_destroy(&again);
    return 0;
}
