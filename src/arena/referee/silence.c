#include "arena/referee/silence.h"

#include "arena/os/activity.h"
#include "arena/os/interrupt.h"
#include "arena/referee/forfeit.h"
#include "common/clock.h"

#include <inttypes.h>

enum { USUAL_WAIT_MS = 10000, FIRST_GAP_MS = 5, LONGEST_GAP_MS = 200 };

static bool only_awaits_input(Activity activity) {
    return activity.awaits_input && !activity.is_working && !activity.is_hidden;
}

// Waits for a line until the deadline, or until nothing but input could wake the program. That must
// be seen twice running, since a look goes over the threads one by one, and they may hand work on.
static ReadResult watch(Process *process, int64_t deadline_ns, Activity *activity) {
    int times_stuck = 0;
    for (int64_t gap_ms = FIRST_GAP_MS;; gap_ms = MIN(2 * gap_ms, LONGEST_GAP_MS)) {
        *activity = activity_of(process);
        times_stuck = only_awaits_input(*activity) && !activity->has_timer ? times_stuck + 1 : 0;
        int64_t next_look_ns = deadline_in_ms(gap_ms);
        ReadResult read = process_read_line(process, MIN(next_look_ns, deadline_ns));
        if (read != READ_TIMEOUT || times_stuck == 2 || next_look_ns >= deadline_ns)
            return read;
    }
}

static void add_activity(Forfeit *forfeit, const Process *process, Activity activity,
                         int64_t wait_ms) {
    if (only_awaits_input(activity)) {
        forfeit->finding = FOUND_AWAITING_INPUT;
        forfeit_add(forfeit, ": it is waiting for input, so it has not %s",
                    process->unread > 0
                        ? "written the newline, or has not flushed it"
                        : "flushed its reply, or it expects input that the judge does not send");
    } else if (activity.awaits_input && activity.is_working) {
        forfeit_add(forfeit,
                    ": %" PRId64 " ms later, one part of it was still working, and another was "
                    "waiting for input",
                    wait_ms);
    } else if (activity.is_hidden && !activity.is_working) {
        forfeit_add(forfeit,
                    ", nor in %" PRId64 " ms more; this system does not show whether it is waiting "
                    "for input",
                    wait_ms);
    } else {
        forfeit->finding = FOUND_WORKING;
        forfeit_add(forfeit, ": it was still working %" PRId64 " ms later", wait_ms);
    }
}

static void examine(const Silence *silence, int64_t wait_ms, Forfeit *forfeit) {
    Process *process = silence->process;
    Activity activity;
    ReadResult read = watch(process, deadline_in_ms(wait_ms), &activity);
    if (read == READ_INTERRUPT || interrupt_pauses() != silence->pauses)
        return;
    forfeit->was_examined = true;
    if (read == READ_LINE) {
        forfeit->late_ns = process->output_ns - silence->asked_ns;
        forfeit_add(forfeit, ": it is too slow, and replied after %.1f ms",
                    (double)forfeit->late_ns / NS_PER_MS);
    } else if (read == READ_TIMEOUT) {
        add_activity(forfeit, process, activity, wait_ms);
    } else {
        Forfeit ending;
        forfeit_explain(&ending, process, read, wait_ms);
        forfeit_add(forfeit, "; after that: %s", ending.cause);
    }
}

// The bot's other time-outs wait at the lock, so that none can end a run before the finding is in.
void silence_examine(const Silence *silence, const GameSettings *settings, Forfeit *forfeit) {
    BotSpec *bot = (BotSpec *)silence->bot;
    int64_t cap_ms = settings->late_wait_ms;
    g_mutex_lock(&bot->examination);
    if (!bot->was_examined && interrupt_pauses() == silence->pauses) {
        examine(silence, cap_ms > 0 ? MIN(cap_ms, USUAL_WAIT_MS) : USUAL_WAIT_MS, forfeit);
        bot->was_examined = forfeit->was_examined;
    }
    g_mutex_unlock(&bot->examination);
}
