// An interrupt ends every wait in every thread. A signal such as Ctrl-C raises it, or an error.
#ifndef ARENA_OS_INTERRUPT_H
#define ARENA_OS_INTERRUPT_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

// Call once, before any thread or bot is spawned. It also readies the process to hold bots: closed
// standard descriptors are filled, more descriptors are allowed, and SIGXFSZ becomes a write error.
bool interrupt_init(void);

void interrupt_raise(void);
bool interrupt_is_raised(void);

// Readable once the interrupt is raised.
int interrupt_fd(void);

// A terminal sends Ctrl-Z to the arena alone. The process groups that are added here stop with it,
// and continue with it. Remove a group before its number can be reused.
void interrupt_add_group(pid_t group);
void interrupt_remove_group(pid_t group);

// How often the arena has been stopped and continued, as by Ctrl-Z. A time measured while this
// count rose is not a bot's own.
int64_t interrupt_pauses(void);

// Counts a pause that sent no signal, such as a frozen container's.
void interrupt_note_pause(void);

// 128 plus the number of the signal that raised it, as a shell would report; else `status`.
int interrupt_status(int status);

#endif
