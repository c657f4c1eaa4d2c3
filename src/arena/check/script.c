#include "arena/check/script.h"

#include "arena/os/interrupt.h"
#include "arena/os/text_file.h"
#include "arena/referee/forfeit.h"
#include "arena/referee/silence.h"
#include "arena/referee/wire.h"
#include "common/clock.h"
#include "common/escape.h"
#include "common/protocol.h"

#include <inttypes.h>
#include <unistd.h>

enum { SILENCE_MS = 100, DRIP_US = 1000, MOST_TRANSCRIPT_LINES = 2000 };

// One run of the bot.
typedef struct {
    const BotSpec *bot;
    const GameSettings *limits;
    Process process;
    int64_t pauses;   // before the spawn
    bool has_started; // whether it has replied in this run
    bool examines;    // a time-out
    Forfeit *forfeit;
} Dialogue;

static bool await_line(Dialogue *dialogue) {
    Process *process = &dialogue->process;
    const GameSettings *limits = dialogue->limits;
    int64_t wait_ms = dialogue->has_started ? limits->time_ms : limits->ready_ms;
    int64_t asked_ns = dialogue->has_started ? clock_now_ns() : process->spawned_ns;
    ReadResult read = process_read_line(process, asked_ns + wait_ms * NS_PER_MS);
    if (read == READ_LINE)
        return true;
    forfeit_explain(dialogue->forfeit, process, read, wait_ms);
    if (read == READ_TIMEOUT && dialogue->examines)
        silence_examine(&(Silence){dialogue->bot, process, asked_ns, dialogue->pauses}, limits,
                        dialogue->forfeit);
    return false;
}

static bool expect_line(Process *process, const char *line, Forfeit *forfeit) {
    if (process_line_is(process, line)) {
        process_drop_line(process);
        return true;
    }
    char expected[80], got[80];
    Move move;
    bool wants_move = wire_read_move(line, strlen(line), &move);
    bool both_moves = wants_move && wire_read_move(process->output, process->line_length, &move);
    forfeit_blame(forfeit, "expected \"%s\", got \"%s\"%s",
                  escape_bytes(expected, sizeof expected, line, strlen(line)),
                  escape_bytes(got, sizeof got, process->output, process->line_length),
                  both_moves ? ": the same form, but another move" : "");
    if (!both_moves)
        forfeit_hint_at_word(forfeit, process, wants_move);
    return false;
}

static bool expect_silence(Process *process, int64_t wait_ms, Forfeit *forfeit) {
    process_read_line(process, deadline_in_ms(wait_ms));
    if (!process_has_output(process))
        return true;
    forfeit_blame(forfeit, "output that nothing asked for; use stderr to debug");
    return false;
}

static bool expect_exit(Process *process, int64_t wait_ms, Forfeit *forfeit) {
    if (!process_wait(process, deadline_in_ms(wait_ms)))
        forfeit_blame(forfeit, "still running after %" PRId64 " ms", wait_ms);
    else if (process->exit_code != 0 || process->exit_signal != 0)
        forfeit_explain_exit(forfeit, process);
    else
        return expect_silence(process, 0, forfeit);
    return false;
}

static bool follow(Dialogue *dialogue, const ScriptStep *step) {
    Process *process = &dialogue->process;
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
        return await_line(dialogue) && expect_line(process, step->text, dialogue->forfeit);
    case STEP_SILENCE:
        return expect_silence(process, SILENCE_MS, dialogue->forfeit);
    default:
        return expect_exit(process, dialogue->limits->time_ms, dialogue->forfeit);
    }
}

// Leaves *step at the one that failed, or at the end.
static PlayResult play_once(const BotSpec *bot, Dialogue *dialogue, const ScriptStep **step) {
    if (!bot_spawn(bot, &dialogue->process))
        return PLAY_ERROR;
    for (; (*step)->kind != STEP_END && follow(dialogue, *step); ++*step)
        if ((*step)->kind == STEP_EXPECT) {
            bot_note_run(bot);
            dialogue->has_started = true;
        }
    forfeit_collect(dialogue->forfeit, &dialogue->process);
    if (interrupt_is_raised())
        return PLAY_STOPPED;
    if ((*step)->kind == STEP_END)
        return PLAY_DONE;
    return forfeit_never_ran(bot, &dialogue->process, dialogue->forfeit) ? PLAY_ERROR
                                                                         : PLAY_FORFEIT;
}

PlayResult script_play(const BotSpec *bot, const GameSettings *limits, const ScriptStep *script,
                       bool examines, const ScriptStep **failed, Forfeit *forfeit) {
    for (;;) {
        *forfeit = (Forfeit){0};
        Dialogue dialogue = {bot, limits, .pauses = interrupt_pauses(), .examines = examines,
                             .forfeit = forfeit};
        *failed = script;
        PlayResult result = play_once(bot, &dialogue, failed);
        if (result != PLAY_FORFEIT || interrupt_pauses() == dialogue.pauses)
            return result;
    }
}

static void refuse_form(TextFile *text) {
    text_file_error(text, "a line starts with > for the judge, < for the bot, or #");
    fputs("Write one player's side of the game, like this:\n"
          "    > 2\n"
          "    > 2 1\n"
          "    > " WORD_READY " " WORD_FIRST "\n"
          "    < " REPLY_READY "\n"
          "    > " WORD_TURN " 1000 1000\n"
          "    < " REPLY_MOVE "1 1\n"
          "Lines 1 and 2 are the number of heaps and their sizes. Add them if they are missing.\n"
          "From a table of both players, copy the first player's two columns, row by row.\n"
          "Put > before each line of its input, and < before each line of its output.\n"
          "Leave out the header, the second player's columns and the log.\n",
          stderr);
}

GArray *script_read(const char *path) {
    g_autoptr(GArray) script = g_array_new(TRUE, TRUE, sizeof(ScriptStep));
    bool has_reply = false;
    g_auto(TextFile) text = {0};
    for (text_file_open(&text, path); text_file_next_line(&text);) {
        g_autofree char *line = text_to_plain(text.line->str);
        char mark = *g_strstrip(line);
        if (mark == '\0' || mark == '#')
            continue;
        if (mark != '>' && mark != '<')
            refuse_form(&text);
        else if (script->len == MOST_TRANSCRIPT_LINES)
            text_file_error(&text, "more than %d lines", MOST_TRANSCRIPT_LINES);
        g_autofree char *bytes = g_strconcat(g_strchug(line + 1), mark == '>' ? "\n" : "", NULL);
        ScriptStep step = {mark == '>' ? STEP_SEND : STEP_EXPECT, g_intern_string(bytes),
                           text.number};
        g_array_append_val(script, step);
        has_reply |= mark == '<';
    }
    if (!text.failed && !has_reply)
        program_say("%s has no reply to compare: no line starts with <", path);
    g_array_append_val(script, (ScriptStep){.kind = STEP_SILENCE});
    return text.failed || !has_reply ? NULL : g_steal_pointer(&script);
}
