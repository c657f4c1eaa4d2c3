#include "arena/cli/offers.h"

#include "arena/cli/options.h"

static void add_checks(Commands *commands, const Plan *plan) {
    for (int bot = 0; bot < plan->candidates; bot++) {
        GString *check = command_new("check");
        command_add_operand(check, plan->names[bot]);
        commands->check[bot] = g_string_free(check, FALSE);
    }
}

Commands offers_with_record(const Plan *plan, const char *path) {
    GString *resume = g_string_new("");
    command_add_option(resume, "--record", file_lasts(path) ? path : "YOUR_RECORD_FILE");
    g_string_append(resume, " --resume");
    Commands commands = {.show_game = command_to_replay(path),
                         .resume = g_strchug(g_string_free(resume, FALSE))};
    add_checks(&commands, plan);
    return commands;
}

Commands offers_without_record(const Plan *plan, const char *play_again) {
    Commands commands = {.show_game = g_strdup(play_again)};
    add_checks(&commands, plan);
    return commands;
}
