// nimarena check: one bot against the protocol, or against a transcript.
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
    const char *path = NULL;
    const Option options[] = {{"transcript", .text = &path}, {0}};
    g_autoptr(GArray) script = NULL;
    BotSpec bot = {0};
    int status = STATUS_ERROR;
    char **operands = options_parse(argc, argv, options, 1, 1, "one bot");
    if (operands != NULL && (path == NULL || (script = script_read(path)) != NULL) &&
        interrupt_init() && prepare_program(&bot, operands[0]))
        status =
            path != NULL ? check_transcript(&bot, (ScriptStep *)script->data) : check_all(&bot);
    bot_destroy(&bot);
    return status;
}
