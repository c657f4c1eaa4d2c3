#include "arena/check/script.h"

#include "arena/os/interrupt.h"
#include "arena/os/text_file.h"
#include "arena/referee/forfeit.h"
#include "arena/referee/wire.h"
#include "common/escape.h"
#include "common/protocol.h"

#include <unistd.h>

enum { SILENCE_MS = 100, LAST_WORDS_MS = 500, DRIP_US = 1000, MOST_TRANSCRIPT_LINES = 2000 };

// A buffered reply comes out when the bot exits.
static bool replies_once_dismissed(Process *process) {
    process_send(process, WORD_FINISH "\n", strlen(WORD_FINISH "\n"));
    process_close_input(process);
    return process_read_line(process, deadline_in_ms(LAST_WORDS_MS)) == READ_LINE;
}

// What the bot has shown so far.
typedef struct {
    bool has_started; // in this script
    bool has_replied; // to a TURN, in any script
} Progress;

static bool expect_line(Process *process, const char *line, Progress progress, Forfeit *forfeit) {
    int64_t wait_ms = progress.has_started ? JUDGE_GAME_MS : JUDGE_HANDSHAKE_MS;
    ReadResult read = process_read_line(process, deadline_in_ms(wait_ms));
    if (read != READ_LINE) {
        forfeit_explain(forfeit, process, read, wait_ms);
        forfeit_hint_at_flush(forfeit, progress.has_replied);
        if (read == READ_TIMEOUT && process->unread == 0 && replies_once_dismissed(process))
            forfeit_blame(forfeit,
                          "it replied only once its input ended: %s, or it waits for more "
                          "input than the judge sends",
                          progress.has_replied ? "it is slow" : "a missing flush");
        return false;
    }
    if (process->line_length == strlen(line) && memcmp(process->output, line, strlen(line)) == 0) {
        process_drop_line(process);
        return true;
    }
    char expected[80], got[80];
    Move move;
    bool both_moves = wire_read_move(line, strlen(line), &move) &&
                      wire_read_move(process->output, process->line_length, &move);
    forfeit_blame(forfeit, "expected \"%s\", got \"%s\"%s",
                  escape_bytes(expected, sizeof expected, line, strlen(line)),
                  escape_bytes(got, sizeof got, process->output, process->line_length),
                  both_moves ? ": the same form, but another move" : "");
    return false;
}

static bool expect_silence(Process *process, int64_t wait_ms, Forfeit *forfeit) {
    process_read_line(process, deadline_in_ms(wait_ms));
    if (!process_has_output(process))
        return true;
    forfeit_blame(forfeit, "output that nothing asked for; use stderr to debug");
    return false;
}

static bool expect_exit(Process *process, Forfeit *forfeit) {
    if (!process_wait(process, deadline_in_ms(JUDGE_GAME_MS)))
        forfeit_blame(forfeit, "still running after %d ms", JUDGE_GAME_MS);
    else if (process->exit_code != 0 || process->exit_signal != 0)
        forfeit_explain_exit(forfeit, process);
    else
        return expect_silence(process, 0, forfeit);
    return false;
}

static bool follow(Process *process, const ScriptStep *step, Progress progress, Forfeit *forfeit) {
    switch (step->kind) {
    case STEP_SEND:
        process_send(process, step->text, strlen(step->text));
        return true;
    case STEP_DRIP:
        for (const char *at = step->text; *at != '\0'; at++, usleep(DRIP_US))
            process_send(process, at, 1);
        return true;
    case STEP_LOWER:
        for (const char *at = step->text; *at != '\0'; at++)
            process_send(process, &(char){g_ascii_tolower(*at)}, 1);
        return true;
    case STEP_CLOSE:
        process_close_input(process);
        return true;
    case STEP_EXPECT:
        return expect_line(process, step->text, progress, forfeit);
    case STEP_SILENCE:
        return expect_silence(process, SILENCE_MS, forfeit);
    default:
        return expect_exit(process, forfeit);
    }
}

static PlayResult play_once(const BotSpec *bot, const ScriptStep *script, bool has_replied,
                            const ScriptStep **failed, Forfeit *forfeit) {
    Process process;
    if (!bot_spawn(bot, &process))
        return PLAY_ERROR;
    Progress progress = {.has_replied = has_replied};
    const ScriptStep *step = script;
    for (; step->kind != STEP_END && follow(&process, step, progress, forfeit); step++)
        if (step->kind == STEP_EXPECT) {
            bot_note_run(bot);
            progress.has_started = true;
            progress.has_replied |= g_str_has_prefix(step->text, REPLY_MOVE);
        }
    *failed = step;
    forfeit_collect(forfeit, &process);
    if (interrupt_is_raised())
        return PLAY_STOPPED;
    if (step->kind == STEP_END)
        return PLAY_DONE;
    return forfeit_never_ran(bot, &process) ? PLAY_ERROR : PLAY_FORFEIT;
}

PlayResult script_play(const BotSpec *bot, const ScriptStep *script, bool has_replied,
                       const ScriptStep **failed, Forfeit *forfeit) {
    for (;;) {
        int64_t pauses = interrupt_pauses();
        PlayResult result = play_once(bot, script, has_replied, failed, forfeit);
        if (result != PLAY_FORFEIT || interrupt_pauses() == pauses)
            return result;
    }
}

static void free_step(void *step) {
    g_free((char *)((ScriptStep *)step)->text);
}

GArray *script_read(const char *path) {
    g_autoptr(GArray) script = g_array_new(TRUE, TRUE, sizeof(ScriptStep));
    g_array_set_clear_func(script, free_step);
    bool has_reply = false;
    TextFile text;
    for (text_file_open(&text, path); text_file_next_line(&text);) {
        g_autofree char *line = text_to_plain(text.line->str);
        char mark = *g_strstrip(line);
        if (mark == '\0' || mark == '#')
            continue;
        if (mark != '>' && mark != '<')
            text_file_error(&text, "a line starts with > for the judge, < for the bot, or #");
        else if (script->len == MOST_TRANSCRIPT_LINES)
            text_file_error(&text, "more than %d lines", MOST_TRANSCRIPT_LINES);
        ScriptStep step = {mark == '>' ? STEP_SEND : STEP_EXPECT,
                           g_strconcat(g_strchug(line + 1), mark == '>' ? "\n" : "", NULL),
                           text.number};
        g_array_append_val(script, step);
        has_reply |= mark == '<';
    }
    text_file_close(&text);
    if (!text.failed && !has_reply)
        program_say("%s has no reply to compare: no line starts with <", path);
    g_array_append_val(script, (ScriptStep){.kind = STEP_SILENCE});
    return text.failed || !has_reply ? NULL : g_steal_pointer(&script);
}
