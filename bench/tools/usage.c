#include "usage.h"

#include "common/clock.h"

#include <glib.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

// Places of fields, from 0.
enum { IDLE = 3, IO_WAIT = 4, STEAL = 7 };         // in a CPU's line of /proc/stat
enum { CHILDREN_USER = 13, CHILDREN_SYSTEM = 14 }; // after the name, in a process's stat
enum { RAN, WAITED };                              // in a thread's schedstat

// The sum of some numbers that follow the last mention of a mark, if any, in a file of /proc.
static int64_t sum_of_fields(const char *folder, const char *name, const char *mark, int first,
                             int last) {
    g_autofree char *path = g_build_filename("/proc", folder, name, NULL);
    g_autofree char *text = NULL;
    char *rest = g_file_get_contents(path, &text, NULL, NULL) ? g_strrstr(text, mark) : NULL;
    if (rest == NULL)
        return 0;
    rest = g_strchug(rest + strlen(mark));
    int64_t sum = 0;
    for (int i = 0; i <= last && rest != NULL; i++) {
        const char *field = strsep(&rest, " ");
        sum += i >= first ? strtoll(field, NULL, 10) : 0;
    }
    return sum;
}

static int64_t scheduled_ns(const char *thread, int first, int last) {
    return sum_of_fields(thread, "schedstat", "", first, last);
}

static int64_t ns_of_ticks(int64_t ticks) {
    return ticks * NS_PER_S / sysconf(_SC_CLK_TCK);
}

static int64_t ran_ns(pid_t pid) {
    clockid_t clock;
    struct timespec time = {0};
    if (clock_getcpuclockid(pid, &clock) == 0)
        clock_gettime(clock, &time);
    return time.tv_sec * NS_PER_S + time.tv_nsec;
}

static void add_process(Usage *usage, pid_t pid, const char *folder) {
    usage->bot_ns += ran_ns(pid) + ns_of_ticks(sum_of_fields(folder, "stat", ") ", CHILDREN_USER,
                                                             CHILDREN_SYSTEM));
    g_autofree char *path = g_build_filename("/proc", folder, "task", NULL);
    g_autoptr(GDir) threads = g_dir_open(path, 0, NULL);
    for (const char *thread; threads != NULL && (thread = g_dir_read_name(threads)) != NULL;) {
        int64_t ready_ns = scheduled_ns(thread, RAN, WAITED);
        usage->bot_ready_ns = MAX(usage->bot_ready_ns, ready_ns);
        usage->living_ns += scheduled_ns(thread, RAN, RAN);
    }
}

Usage usage_now(pid_t group) {
    g_autofree char *cpu = g_strdup_printf("\ncpu%d ", sched_getcpu());
    Usage usage = {.at_ns = clock_now_ns(),
                   .idle_ns = ns_of_ticks(sum_of_fields("", "stat", cpu, IDLE, IO_WAIT)),
                   .stolen_ns = ns_of_ticks(sum_of_fields("", "stat", cpu, STEAL, STEAL))};
    g_autoptr(GDir) processes = group != 0 ? g_dir_open("/proc", 0, NULL) : NULL;
    for (const char *name; processes != NULL && (name = g_dir_read_name(processes)) != NULL;) {
        pid_t pid = (pid_t)strtol(name, NULL, 10);
        if (pid != 0 && getpgid(pid) == group)
            add_process(&usage, pid, name);
    }
    usage.referee_ready_ns = scheduled_ns("self", RAN, WAITED);
    usage.ran_ns = usage.bot_ns + ran_ns(0);
    return usage;
}

Usage usage_at_forfeit(pid_t group) {
    g_autofree char *leader = g_strdup_printf("%d", group);
    Usage usage = usage_now(group);
    int64_t waited_ns = scheduled_ns(leader, WAITED, WAITED), own_ns = ran_ns(0);
    kill(group, SIGSTOP);
    waitid(P_PID, (id_t)group, &(siginfo_t){0}, WSTOPPED | WEXITED | WNOWAIT);
    int64_t last_wait_ns = scheduled_ns(leader, WAITED, WAITED) - waited_ns;
    usage.bot_ready_ns += MAX(last_wait_ns - (ran_ns(0) - own_ns), 0);
    kill(group, SIGCONT);
    return usage;
}

// On one CPU, a thread that was ready for longer than all of ours ran has waited for another
// program. A wait may include stolen time, so the two are not added.
//
// A thread that has ended leaves no figure for its waits. Where such threads did most of the work,
// the bot is taken to have been ready whenever the CPU was not idle, a figure good to a tick.
//
// Busy threads also run while a slow opponent thinks, and that time would hide any wait. So the
// same test is made a second time, on the bot's own turns alone.
int64_t usage_interference_ns(const Usage *before, const Usage *after, Span opponents_turns) {
    int64_t elapsed_ns = after->at_ns - before->at_ns;
    int64_t ready_ns = MAX(after->bot_ready_ns - before->bot_ready_ns,
                           after->referee_ready_ns - before->referee_ready_ns);
    int64_t living_ns = after->living_ns - before->living_ns;
    if (after->living_ns > 0 && after->bot_ns - before->bot_ns > 2 * living_ns + ns_of_ticks(1)) {
        int64_t idle_ns = after->idle_ns - before->idle_ns + ns_of_ticks(1);
        ready_ns = MAX(ready_ns, elapsed_ns - MAX(idle_ns, opponents_turns.elapsed_ns));
    }
    int64_t ours_ran_ns = after->ran_ns - before->ran_ns;
    int64_t in_whole_game_ns = ready_ns - ours_ran_ns;
    int64_t in_own_turns_ns = MIN(ready_ns, elapsed_ns - opponents_turns.elapsed_ns) -
                              (ours_ran_ns - opponents_turns.load_ns);
    int64_t waited_ns = MAX(in_whole_game_ns, in_own_turns_ns);
    return MAX(waited_ns, after->stolen_ns - before->stolen_ns);
}

int64_t usage_peak_kib(pid_t pid) {
    g_autofree char *folder = g_strdup_printf("%d", pid);
    return sum_of_fields(folder, "status", "VmHWM:", 0, 0);
}
