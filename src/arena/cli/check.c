#include "arena/cli/options.h"

#include "arena/check/check.h"
#include "arena/os/interrupt.h"
#include "common/program.h"

static bool prepare_program(BotSpec *bot, const char *name) {
    return bot_prepare(bot, name) &&
           (bot->kind == BOT_PROGRAM ||
            program_error("check needs a program: %s is built in, and speaks no protocol", name));
}

int check_command(int argc, char **argv) {
    const char *name, *path = NULL;
    const Option options[] = {{"transcript", .text = &path}, {0}};
    g_autoptr(GArray) script = NULL;
    BotSpec bot = {0};
    int status = STATUS_ERROR;
    if (options_parse(argc, argv, options, &name, 1, "one bot") &&
        (path == NULL || (script = script_read(path)) != NULL) && interrupt_init() &&
        prepare_program(&bot, name))
        status =
            path != NULL ? check_transcript(&bot, (ScriptStep *)script->data) : check_all(&bot);
    bot_destroy(&bot);
    return status;
}
