// A match's record file: made new, or taken up where a killed match left it.
#ifndef ARENA_JOURNAL_H
#define ARENA_JOURNAL_H

#include "arena/match.h"

#include <jansson.h>

struct Journal {
    const Match *match;
    const char *path;
    int fd;
    json_t *settings;
    uint8_t *played; // when resuming: one bit for each game
};

// Each prints the cause of a failure, and then leaves the file as it was. Close it either way.
bool journal_create(Journal *journal, const char *path, const Match *match);

// Adds the recorded games to the match's tally. Unless the user gave a seed, takes the record's.
bool journal_resume(Journal *journal, const char *path, Match *match, bool seed_given);

bool journal_has_game(const Journal *journal, int64_t number);

// One write a game, so that kill -9 can tear only the last line.
bool journal_append(Journal *journal, const Game *game);

// Whether all that was written reached the disk.
bool journal_close(Journal *journal);

#endif
