// A file of games: made new, continued where a killed run left it, or read for a report.
#ifndef ARENA_RECORD_RECORD_FILE_H
#define ARENA_RECORD_RECORD_FILE_H

#include "arena/record/record.h"

typedef struct {
    const char *path;
    int fd;
    GHashTable *played; // the games that it held when it was opened
} RecordFile;

// What a resumed run takes from the record, because the user did not give it.
enum { TAKE_SEED = 1, TAKE_GAMES = 2 };

// Each prints the cause of a failure, and then leaves the file as it was. Close it either way.
bool record_file_open(RecordFile *record, const char *path, bool may_hold_games);

// Gives the handler the games that the file holds, which must be the plan's.
bool record_file_resume(RecordFile *record, Plan *plan, int take, GameHandler *handler,
                        void *context);

bool record_file_has_game(const RecordFile *record, int64_t number);

// One write a game, so that kill -9 can tear only the last line.
bool record_file_append(RecordFile *record, const Plan *plan, const Game *game);

// Whether all that was written reached the disk.
bool record_file_close(RecordFile *record);

// Each fills an empty plan from the first line, and prints the cause of a failure. Destroy the plan
// either way. For a peek, the file need hold no game, or exist.
bool record_file_peek(const char *path, Plan *plan);
bool record_file_read(const char *path, Plan *plan, GameHandler *handler, void *context);

#endif
