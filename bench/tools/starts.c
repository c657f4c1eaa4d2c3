// Usage: starts --heaps SIZES SEED
//        starts --starts SOURCE SEED
//
// Prints the starts that nimarena's option of that name gives, one a line.
#include "arena/starts/starts.h"
#include "arena/referee/wire.h"
#include "common/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DRAWN_STARTS = 50 }; // those of a match of the usual 100 games

int main(int argc, char **argv) {
    program_init("nimbench");
    if (argc != 4) {
        program_say("starts takes an option, its value and a seed");
        return STATUS_ERROR;
    }
    Starts starts;
    bool valid = strcmp(argv[1], "--heaps") == 0 ? starts_from_heaps(&starts, argv[2])
                                                 : starts_from_source(&starts, argv[2]);
    uint64_t seed = strtoull(argv[3], NULL, 10);
    int64_t count = starts.count > 0 ? (int64_t)starts.count : DRAWN_STARTS;
    char sizes[WIRE_ROOM];
    if (valid && starts.count > 0 && strcmp(argv[1], "--starts") == 0)
        fprintf(stderr, "read %zu start%s; the first is %s\n", starts.count,
                starts.count == 1 ? "" : "s", wire_heaps(sizes, starts.list));
    for (int64_t pair = 1; valid && pair <= count; pair++) {
        Position start = starts_for_game(&starts, seed, 2 * pair);
        puts(wire_heaps(sizes, &start));
    }
    starts_destroy(&starts);
    return program_finish(valid ? STATUS_OK : STATUS_ERROR);
}
