// nimarena check: one bot against the protocol and the judge's sample, or against a transcript.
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
    const char *sample = NULL, *transcript = NULL;
    GameSettings limits = {.time_ms = JUDGE_GAME_MS, .ready_ms = JUDGE_HANDSHAKE_MS};
    const Option options[] = {
        {"sample", .text = &sample},
        {"transcript", .text = &transcript},
        {"time", .number = &limits.time_ms, .min = 1, .max = LONGEST_MS},
        {"ready-time", .number = &limits.ready_ms, .min = 1, .max = LONGEST_MS},
        {0},
    };
    char **operands = options_parse(argc, argv, options, 1, 1, "one bot");
    if (operands == NULL)
        return STATUS_ERROR;
    if (sample != NULL && transcript != NULL) {
        program_say("give --sample or --transcript, not both");
        return STATUS_ERROR;
    }
    const char *path = sample != NULL ? sample : transcript;
    g_autoptr(GArray) script = path != NULL ? script_read(path) : NULL;
    if (path != NULL && script == NULL)
        return STATUS_ERROR;
    const ScriptStep *steps = script != NULL ? (ScriptStep *)script->data : NULL;
    g_auto(BotSpec) bot = {0};
    if (!interrupt_init() || !prepare_program(&bot, operands[0]))
        return STATUS_ERROR;
    return transcript != NULL ? check_transcript(&bot, &limits, steps)
                              : check_all(&bot, &limits, steps);
}
