// Where the starting positions come from. Games 2k-1 and 2k share the k-th start.
#ifndef ARENA_STARTS_STARTS_H
#define ARENA_STARTS_STARTS_H

#include "nim/position.h"

#include <glib.h>

typedef struct {
    bool only_lost; // for random starts
    size_t count;   // of the list; 0 for random starts
    Position *list; // NULL for random starts, and where only a record tells of them
    char label[48]; // stands for them in a record: "random", "lost", or a digest of the list
} Starts;

// Each prints the cause of a failure. Destroy the starts either way.
bool starts_from_heaps(Starts *starts, const char *sizes);
bool starts_from_source(Starts *starts, const char *source); // "random", "lost" or a path
void starts_from_label(Starts *starts, const char *label);   // has a count, but no list
void starts_destroy(Starts *starts);

// The two readers behind those, in starts_file.c. Each adds to an array of Position.
bool starts_read_heaps(const char *sizes, GArray *list);
bool starts_read_file(const char *path, GArray *list);

// Stored records depend on how this draws: --resume promises the starts of an unbroken run.
Position starts_for_game(const Starts *starts, uint64_t seed, int64_t number);

#endif
