#include "arena/referee/forfeit.h"

#include "arena/referee/draw.h"
#include "arena/referee/wire.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#define WORD_HINT "; if the judge really wants that form, correct src/common/protocol.h and rebuild"

void forfeit_blame(Forfeit *forfeit, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(forfeit->cause, sizeof forfeit->cause, format, arguments);
    va_end(arguments);
}

void forfeit_add(Forfeit *forfeit, const char *format, ...) {
    size_t length = strlen(forfeit->cause);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(forfeit->cause + length, sizeof forfeit->cause - length, format, arguments);
    va_end(arguments);
}

void forfeit_explain_exit(Forfeit *forfeit, const Process *process) {
    if (process->exit_signal != 0)
        forfeit_blame(forfeit, "killed by signal %d (%s)", process->exit_signal,
                      strsignal(process->exit_signal));
    else
        forfeit_blame(forfeit, "exited with status %d", process->exit_code);
}

void forfeit_explain(Forfeit *forfeit, Process *process, ReadResult read, int64_t wait_ms) {
    if (read == READ_LONG_LINE)
        forfeit_blame(forfeit, "a line of over %d bytes", JUDGE_LINE_BYTES);
    else if (read != READ_END && process->unread > 0)
        forfeit_blame(forfeit, "no newline after its reply within %" PRId64 " ms", wait_ms);
    else if (read != READ_END)
        forfeit_blame(forfeit, "no reply within %" PRId64 " ms", wait_ms);
    else if (process_wait(process, deadline_in_ms(PROCESS_GRACE_MS)))
        forfeit_explain_exit(forfeit, process);
    else
        forfeit_blame(forfeit, "closed its stdout");
}

void forfeit_hint_at_word(Forfeit *forfeit, const Process *process, bool wants_move) {
    const char *form = wants_move ? "^([A-Za-z_]+ )?[1-9]\\d* [1-9]\\d*$" : "^[A-Za-z_]+$";
    g_autofree char *line = g_strndup(process->output, process->line_length);
    if (g_regex_match_simple(form, line, G_REGEX_RAW, 0))
        forfeit_add(forfeit, WORD_HINT);
}

static void append(Stream *stream, const char *bytes, size_t length) {
    memcpy(stream->bytes + stream->length, bytes, length);
    stream->length += length;
}

void forfeit_collect(Forfeit *forfeit, Process *process) {
    process_stop(process);
    char mark[64];
    static_assert(sizeof process->output <= STREAM_ROOM, "stdout must fit");
    static_assert(sizeof process->errors + sizeof mark <= STREAM_ROOM, "stderr must fit");
    forfeit->out.length = forfeit->err.length = 0;
    append(&forfeit->out, process->output, process->unread);
    if (process->errors_written <= sizeof process->errors) {
        append(&forfeit->err, process->errors, process->errors_written);
        return;
    }
    snprintf(mark, sizeof mark, "\n[... %zu bytes left out ...]\n",
             process->errors_written - sizeof process->errors);
    append(&forfeit->err, process->errors, PROCESS_STDERR_KEPT);
    append(&forfeit->err, mark, strlen(mark));
    append(&forfeit->err, process->errors + PROCESS_STDERR_KEPT, PROCESS_STDERR_KEPT);
}

// A shell reports a death by signal as 128 plus its number. It reports a program that it cannot run
// as 126 or 127, and with 2>&1 its message is on stdout.
static bool exited_without_a_word(const Process *process) {
    int code = process->exit_code;
    bool signalled = process->exit_signal != 0 || (code > 128 && code < 128 + NSIG);
    return process->exited && !signalled && (process->unread == 0 || code == 126 || code == 127);
}

static bool exits_without_a_word(const BotSpec *bot, const Position *start, bool first) {
    Process process;
    if (process_spawn_in(&process, bot->folder, bot->argv, bot->environment) != 0)
        return true;
    char text[WIRE_ROOM];
    process_send(&process, text, wire_opening(text, start, first));
    process_read_line(&process, deadline_in_ms(JUDGE_HANDSHAKE_MS));
    process_wait(&process, deadline_in_ms(PROCESS_GRACE_MS));
    process_stop(&process);
    return exited_without_a_word(&process);
}

// The second try clears a bot that fails only on the simplest start, or only in the first seat.
bool forfeit_never_ran(const BotSpec *bot, const Process *process, const Forfeit *forfeit) {
    static const Position SIMPLEST = {{1}, 1, 1, 1}, USUAL = {{3, 1, 4}, 3, 8, 6};
    if (bot->has_run || !exited_without_a_word(process) ||
        !exits_without_a_word(bot, &SIMPLEST, true) || !exits_without_a_word(bot, &USUAL, false))
        return false;
    flockfile(stderr);
    program_say("cannot start '%s': it exited with status %d before any reply", bot->name,
                process->exit_code);
    draw_streams(stderr, forfeit, false);
    funlockfile(stderr);
    return true;
}
