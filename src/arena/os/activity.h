// What a bot's processes are doing at this moment, as /proc shows it. Looking disturbs nothing.
#ifndef ARENA_OS_ACTIVITY_H
#define ARENA_OS_ACTIVITY_H

#include "arena/os/process.h"

// Each field tells whether it holds for any thread in the bot's process group. A thread that only
// waits for another part of the bot, as a shell does for its child, sets none.
typedef struct {
    bool awaits_input; // it is blocked on the bot's stdin, in read, poll, select or epoll
    bool has_timer;    // it waits for input or for another thread, but only for so long
    bool is_working;   // it runs, sleeps, or is blocked on anything else
    bool is_hidden;    // the system will not say what it is blocked on
} Activity;

Activity activity_of(const Process *process);

#endif
