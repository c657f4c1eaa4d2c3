#include "arena/cpus.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

// A container may see every processor and still be throttled to a few.
static long cpus_in_quota(void) {
    char line[64] = "";
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (file != NULL) {
        if (fgets(line, sizeof line, file) == NULL)
            line[0] = '\0';
        fclose(file);
    }
    char *rest;
    long quota = strtol(line, &rest, 10), period = strtol(rest, NULL, 10);
    return quota > 0 && period > 0 ? quota / period : LONG_MAX;
}

// Two processors a game, since a bot may think on its opponent's time.
int cpus_safe_jobs(void) {
    cpu_set_t allowed;
    long cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    long quota = cpus_in_quota();
    cpus = quota < cpus ? quota : cpus;
    return cpus < 2 ? 1 : (int)(cpus / 2);
}
