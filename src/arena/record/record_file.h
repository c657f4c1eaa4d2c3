// A file of games: made new, or continued where a killed run left it.
#ifndef ARENA_RECORD_RECORD_FILE_H
#define ARENA_RECORD_RECORD_FILE_H

#include "arena/record/record.h"
#include "arena/referee/plan.h"

typedef struct {
    const char *path;
    int fd;
    uint8_t *played; // one bit for each game, if the file held anything
} RecordFile;

// Each prints the cause of a failure, and then leaves the file as it was. Close it either way.
bool record_file_open(RecordFile *record, const char *path, bool may_hold_games);

// Gives the handler the games that the file holds, which must be the plan's.
bool record_file_resume(RecordFile *record, Plan *plan, bool take_seed, GameHandler *handler,
                        void *context);

bool record_file_has_game(const RecordFile *record, int64_t number);

// One write a game, so that kill -9 can tear only the last line.
bool record_file_append(RecordFile *record, const Plan *plan, const Game *game);

// Whether all that was written reached the disk.
bool record_file_close(RecordFile *record);

#endif
