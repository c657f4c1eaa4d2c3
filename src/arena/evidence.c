#include "arena/evidence.h"

#include "arena/escape.h"
#include "common/clock.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

void evidence_blame(Evidence *evidence, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(evidence->cause, sizeof evidence->cause, format, arguments);
    va_end(arguments);
}

void evidence_explain_exit(Evidence *evidence, const Process *process) {
    if (process->exit_signal != 0)
        evidence_blame(evidence, "killed by signal %d (%s)", process->exit_signal,
                       strsignal(process->exit_signal));
    else
        evidence_blame(evidence, "exited with status %d", process->exit_code);
}

void evidence_explain(Evidence *evidence, Process *process, Heard heard, int64_t wait_ms) {
    if (heard == HEARD_LONG_LINE)
        evidence_blame(evidence, "a line of over %d bytes", JUDGE_LINE_BYTES);
    else if (heard != HEARD_END && process->unread > 0)
        evidence_blame(evidence, "no newline after its reply within %" PRId64 " ms", wait_ms);
    else if (heard != HEARD_END)
        evidence_blame(evidence, "no reply within %" PRId64 " ms; is a flush missing?", wait_ms);
    else if (process_wait(process, clock_now_ns() + PROCESS_GRACE_MS * NS_PER_MS))
        evidence_explain_exit(evidence, process);
    else
        evidence_blame(evidence, "closed its stdout");
}

void evidence_collect(Evidence *evidence, Process *process) {
    process_stop(process);
    escape_bytes(evidence->wrote, sizeof evidence->wrote, process->output, process->unread);
    escape_bytes(evidence->errors, sizeof evidence->errors, process->tail, process->tail_length);
}

bool evidence_of_no_start(const Evidence *evidence, const Process *process, const char *name) {
    enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127 };
    if (process->exit_code != NOT_EXECUTABLE && process->exit_code != NOT_FOUND)
        return false;
    program_say("cannot start '%s': exit status %d: %s%s", name, process->exit_code,
                evidence->wrote, evidence->errors);
    return true;
}

void evidence_print(FILE *file, const Evidence *evidence) {
    if (evidence->wrote[0] != '\0')
        fprintf(file, "      stdout: \"%s\"\n", evidence->wrote);
    if (evidence->errors[0] != '\0')
        fprintf(file, "      stderr: \"%s\"\n", evidence->errors);
}
