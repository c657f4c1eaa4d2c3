// nimarena check: one bot against the protocol and the judge's sample, or against a transcript.
#include "arena/cli/options.h"

#include "arena/check/check.h"
#include "arena/check/upload.h"
#include "arena/os/interrupt.h"
#include "common/program.h"

#include <inttypes.h>

// For a bot that could not be prepared. A file that compiles only where it lies fails the check.
static int explain_unprepared(const BotSpec *bot) {
    g_auto(BotSpec) in_place = {0};
    if (bot->upload == NULL || interrupt_is_raised() ||
        !bot_prepare_as(&in_place, bot->name, PREPARE_QUIETLY))
        return STATUS_ERROR;
    puts("FAIL    compiles as a judge has it");
    upload_explain_difference(bot, "compiles");
    return STATUS_FAILED;
}

static int check_with_commands(const BotSpec *bot, const GameSettings *limits,
                               const ScriptStep *sample) {
    g_autoptr(GString) check = command_new("check"), match = command_new("match");
    command_add_operand(check, bot->name);
    command_add_operand(match, bot->name);
    g_autoptr(GString) options = g_string_new("");
    if (limits->time_ms != JUDGE_GAME_MS)
        g_string_append_printf(options, " --time %" PRId64, limits->time_ms);
    if (limits->ready_ms != JUDGE_HANDSHAKE_MS)
        g_string_append_printf(options, " --ready-time %" PRId64, limits->ready_ms);
    // A judge would run the file, so an exit before OK is its fault, and no error of the user's.
    if (bot->upload != NULL)
        bot_note_run(bot);
    return check_all(&(Subject){bot, *limits, check->str, match->str, options->str}, sample);
}

int check_command(int argc, char **argv) {
    const char *sample = NULL, *transcript = NULL;
    GameSettings limits = {.seed = 1, .time_ms = JUDGE_GAME_MS, .ready_ms = JUDGE_HANDSHAKE_MS};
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
    if (!interrupt_init())
        return STATUS_ERROR;
    if (!bot_prepare_as(&bot, operands[0], transcript != NULL ? PREPARE_IN_PLACE : PREPARE_ALONE))
        return explain_unprepared(&bot);
    if (bot.kind != BOT_PROGRAM) {
        program_say("check needs a program: %s is built in, and speaks no protocol", bot.name);
        return STATUS_ERROR;
    }
    return transcript != NULL ? check_transcript(&bot, &limits, steps)
                              : check_with_commands(&bot, &limits, steps);
}
