#include "arena/os/cpus.h"

#include <glib.h>
#include <sched.h>
#include <stdlib.h>

// A container may see every processor and still be throttled to a few.
static long cpus_in_quota(void) {
    g_autofree char *line = NULL;
    if (!g_file_get_contents("/sys/fs/cgroup/cpu.max", &line, NULL, NULL))
        return LONG_MAX;
    char *rest;
    long quota = strtol(line, &rest, 10), period = strtol(rest, NULL, 10);
    return quota > 0 && period > 0 ? quota / period : LONG_MAX;
}

// Two processors a game, since a bot may think on its opponent's time.
int cpus_safe_jobs(void) {
    cpu_set_t allowed;
    long cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return (int)MAX(MIN(cpus, cpus_in_quota()) / 2, 1);
}
