// One switch that stops every wait in every thread: thrown by Ctrl-C and its kin, or by an error.
#ifndef ARENA_INTERRUPT_H
#define ARENA_INTERRUPT_H

#include <stdbool.h>

// Call once, before any thread or bot starts. Also turns SIGXFSZ into a write error.
bool interrupt_init(void);

void interrupt_raise(void);
bool interrupt_is_raised(void);

// Readable from the moment that the switch is thrown.
int interrupt_fd(void);

// 128 plus the signal's number if a signal threw the switch, as a shell would report; else
// `status`.
int interrupt_status(int status);

#endif
