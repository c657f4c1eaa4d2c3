#include "arena/dialog.h"

#include "arena/escape.h"
#include "arena/interrupt.h"
#include "arena/wire.h"
#include "common/clock.h"
#include "common/protocol.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

enum { SILENCE_MS = 100, LAST_WORDS_MS = 500, DRIP_US = 1000 };

static int64_t in_ms(int64_t ms) {
    return clock_now_ns() + ms * NS_PER_MS;
}

// A buffered reply comes out when the bot exits.
static bool replies_once_dismissed(Process *process) {
    process_send(process, WORD_FINISH "\n", strlen(WORD_FINISH "\n"));
    process_close_input(process);
    return process_listen(process, in_ms(LAST_WORDS_MS)) == HEARD_LINE;
}

static bool expect_line(Process *process, const char *line, int64_t wait_ms, Evidence *evidence) {
    Heard heard = process_listen(process, in_ms(wait_ms));
    if (heard != HEARD_LINE) {
        evidence_explain(evidence, process, heard, wait_ms);
        if (heard == HEARD_NOTHING && process->unread == 0 && replies_once_dismissed(process))
            evidence_blame(evidence, "it replied only once its input ended: a missing flush, or it "
                                     "waits for more input than the judge sends");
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
    evidence_blame(evidence, "expected \"%s\", got \"%s\"%s",
                   escape_bytes(expected, sizeof expected, line, strlen(line)),
                   escape_bytes(got, sizeof got, process->output, process->line_length),
                   both_moves ? ": the same form, but another move" : "");
    return false;
}

static bool expect_silence(Process *process, int64_t wait_ms, Evidence *evidence) {
    process_listen(process, in_ms(wait_ms));
    if (!process_has_output(process))
        return true;
    evidence_blame(evidence, "output that nothing asked for; use stderr to debug");
    return false;
}

static bool expect_exit(Process *process, Evidence *evidence) {
    if (!process_wait(process, in_ms(JUDGE_GAME_MS)))
        evidence_blame(evidence, "still running after %d ms", JUDGE_GAME_MS);
    else if (process->exit_code != 0 || process->exit_signal != 0)
        evidence_explain_exit(evidence, process);
    else
        return expect_silence(process, 0, evidence);
    return false;
}

static bool follow(Process *process, const Cue *cue, int64_t *wait_ms, Evidence *evidence) {
    switch (cue->kind) {
    case CUE_SEND:
        process_send(process, cue->text, strlen(cue->text));
        return true;
    case CUE_DRIP:
        for (const char *at = cue->text; *at != '\0'; at++, usleep(DRIP_US))
            process_send(process, at, 1);
        return true;
    case CUE_LOWER:
        for (const char *at = cue->text; *at != '\0'; at++)
            process_send(process, &(char){(char)tolower(*at)}, 1);
        return true;
    case CUE_CLOSE:
        process_close_input(process);
        return true;
    case CUE_EXPECT: {
        bool met = expect_line(process, cue->text, *wait_ms, evidence);
        *wait_ms = JUDGE_GAME_MS;
        return met;
    }
    case CUE_SILENCE:
        return expect_silence(process, SILENCE_MS, evidence);
    default:
        return expect_exit(process, evidence);
    }
}

Step dialog_play(const Entrant *entrant, const Cue *script, size_t *failed, Evidence *evidence) {
    Process process;
    if (!entrant_start(entrant, &process))
        return STEP_ERROR;
    int64_t wait_ms = JUDGE_HANDSHAKE_MS; // for the first reply, which includes the start-up
    const Cue *cue = script;
    while (cue->kind != CUE_END && follow(&process, cue, &wait_ms, evidence))
        cue++;
    *failed = (size_t)(cue - script);
    evidence_collect(evidence, &process);
    if (interrupt_is_raised())
        return STEP_STOPPED;
    if (cue->kind == CUE_END)
        return STEP_DONE;
    return evidence_of_no_start(evidence, &process, entrant->name) ? STEP_ERROR : STEP_FORFEIT;
}
