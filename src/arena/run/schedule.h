// Plays a plan's games, on one thread for each job.
// A single loop would charge one game's spawn to another game's clock.
#ifndef ARENA_RUN_SCHEDULE_H
#define ARENA_RUN_SCHEDULE_H

#include "arena/record/record_file.h"
#include "arena/referee/referee.h"

bool plan_has_human(const Plan *plan);

// Plays the games that the record lacks, or all if it is NULL. Each goes to the record and then to
// the handler, one at a time. Returns false after an error; an interrupt only ends it early.
bool schedule_play(const Plan *plan, RecordFile *record, GameHandler *handler, void *context);

#endif
