#ifndef ARENA_OS_CPUS_H
#define ARENA_OS_CPUS_H

// How many games can run at once without one stealing time from another's clock.
int cpus_safe_jobs(void);

// The tightest CPU quota, in whole processors, on the groups that `membership` lists in the form of
// /proc/self/cgroup, or on a parent of one. `root` is where they are mounted. LONG_MAX if none.
long cpus_in_quota(const char *root, const char *membership);

#endif
