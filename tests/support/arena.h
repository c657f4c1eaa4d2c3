// Shorthand for the suites that run nimarena.
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include "support/testing.h"

#include <glib.h>
#include <jansson.h>
#include <signal.h>

#define ARENA     BUILD "/nimarena "
#define MATCH     ARENA "match "
#define SUBMITTED BUILD "/submit/nim/main"
#define FAULTY    BUILD "/tests/bots/faulty_bot "

// Limits that no stall of a busy machine can reach.
#define NO_HURRY " --time 200000 --ready-time 200000 "

// A test that waits out a limit begins with a short one. It doubles that for as long as the machine
// was too slow for the bot to do its part in time.
enum { FIRST_LIMIT_MS = 50, LAST_LIMIT_MS = 30000 };

// The value at a path such as "bots.0.wins". Each fails the test if there is none; true is 1.
json_t *json_find(json_t *root, const char *path);
double json_at(const char *text, const char *path);

// The games of a record in $T, in order of their numbers. Fails unless every line is whole JSON.
// The list holds until the suite ends.
json_t *read_record(const char *name);

// Whether two games, or two records that hold a game or more, have the same numbers, starts, moves
// and results. Times may differ.
bool same_game(json_t *a, json_t *b);
bool same_moves(const char *record, const char *other);
#define assert_same_moves(record, other) assert_true(same_moves(record, other))

// Waits until a file in $T has so many lines.
void await_lines(const char *name, int count);

// Waits for the end of each process whose id is a line of a file in $T.
void assert_all_end(const char *name);

#endif
