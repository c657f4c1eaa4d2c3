#include "load.h"

#include "common/clock.h"

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

static GSList *running;
static atomic_bool is_wanted;

static void *spin(void *unused) {
    while (is_wanted) {
    }
    return unused;
}

void load_set(int threads) {
    if (threads == (int)g_slist_length(running))
        return;
    is_wanted = false;
    for (; running != NULL; running = g_slist_delete_link(running, running))
        g_thread_join(running->data);
    is_wanted = true;
    for (int i = 0; i < threads; i++)
        running = g_slist_prepend(running, g_thread_new("load", spin, NULL));
}

int64_t load_ran_ns(void) {
    struct timespec time = {0};
    if (running != NULL)
        clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return time.tv_sec * NS_PER_S + time.tv_nsec;
}
