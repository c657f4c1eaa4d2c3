#ifndef ARENA_OS_CPUS_H
#define ARENA_OS_CPUS_H

// How many games can run at once without one stealing time from another's clock.
int cpus_safe_jobs(void);

#endif
