#include "arena/os/cpus.h"

#include <glib.h>
#include <sched.h>
#include <stdlib.h>

// The text of a file, for the caller to free; empty if it cannot be read.
static char *read_file(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

// Version 2 of cgroups keeps the quota and its period in one file, and version 1 in two.
static long quota_of_group(const char *folder) {
    g_autofree char *both = read_file(folder, "cpu.max");
    g_autofree char *first = read_file(folder, "cpu.cfs_quota_us");
    g_autofree char *second = read_file(folder, "cpu.cfs_period_us");
    g_autofree char *numbers = g_strjoin(" ", both, first, second, NULL);
    char *rest;
    long quota = strtol(numbers, &rest, 10), period = strtol(rest, NULL, 10);
    return quota > 0 && period > 0 ? quota / period : LONG_MAX;
}

long cpus_in_quota(const char *root, const char *membership) {
    long least = LONG_MAX;
    g_auto(GStrv) lines = g_strsplit(membership, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3); // id, controllers, path
        if (g_strv_length(fields) < 3)
            continue;
        // A parent's quota binds too, so the path is cut back a folder at a time.
        for (char *end = strchr(fields[2], '\0'); end != NULL; end = strrchr(fields[2], '/')) {
            *end = '\0';
            g_autofree char *folder = g_build_filename(root, fields[1], fields[2], NULL);
            long quota = quota_of_group(folder);
            least = MIN(least, quota);
        }
    }
    return least;
}

// Two processors a game, since a bot may think on its opponent's time. A container may see every
// processor and still be throttled to a few.
int cpus_safe_jobs(void) {
    cpu_set_t allowed;
    long cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    g_autofree char *membership = read_file("/proc/self", "cgroup");
    long quota = cpus_in_quota("/sys/fs/cgroup", membership);
    return (int)MAX(MIN(cpus, quota) / 2, 1);
}
