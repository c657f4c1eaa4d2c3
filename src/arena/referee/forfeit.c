#include "arena/referee/forfeit.h"

#include "common/clock.h"
#include "common/escape.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

void forfeit_blame(Forfeit *forfeit, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(forfeit->cause, sizeof forfeit->cause, format, arguments);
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
        forfeit_blame(forfeit, "no reply within %" PRId64 " ms; is a flush missing?", wait_ms);
    else if (process_wait(process, clock_now_ns() + PROCESS_GRACE_MS * NS_PER_MS))
        forfeit_explain_exit(forfeit, process);
    else
        forfeit_blame(forfeit, "closed its stdout");
}

void forfeit_collect(Forfeit *forfeit, Process *process) {
    process_stop(process);
    escape_bytes(forfeit->wrote, sizeof forfeit->wrote, process->output, process->unread);
    escape_bytes(forfeit->errors, sizeof forfeit->errors, process->tail, process->tail_length);
}

bool forfeit_of_no_start(const Forfeit *forfeit, const Process *process, const char *name) {
    enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127 };
    if (process->exit_code != NOT_EXECUTABLE && process->exit_code != NOT_FOUND)
        return false;
    program_say("cannot start '%s': exit status %d: %s%s", name, process->exit_code, forfeit->wrote,
                forfeit->errors);
    return true;
}
