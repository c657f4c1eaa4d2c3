// Plays a plan's games, on one thread for each job.
// A single loop would charge one game's spawn to another game's clock.
#ifndef ARENA_RUN_SCHEDULE_H
#define ARENA_RUN_SCHEDULE_H

#include "arena/record/record_file.h"

typedef struct {
    const Plan *plan;
    RecordFile *record;     // if set, the games that it holds are not played
    const char *log_folder; // if set, each game's log goes there
    bool fail_fast;         // stop at the first forfeit
    GameHandler *handler;   // gets one game at a time, once the record has it
    void *context;
} Schedule;

// Returns false after an error. An interrupt only ends it early.
bool schedule_play(const Schedule *schedule);

#endif
